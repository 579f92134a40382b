import { z } from 'zod'
import { byName } from '../by-name'
import { priors } from '../common-fields'
import { field, wholeNumber } from '../field'

const SAMPLED = { sampler: ['auto', 'gibbs', 'metropolis', 'independence', 'nuts'] }

export const bayes = z
  .strictObject({
    kind: z.literal('bayes'),
    priors,
    sampler: field(z.enum(['auto', 'exact', 'gibbs', 'metropolis', 'independence', 'nuts']).default('auto'), {
      title: 'Sampler',
      description: 'How the posterior is explored. Automatic picks the best for the model, and says why.',
      labels: {
        auto: 'Automatic',
        exact: 'Exact (conjugate priors)',
        gibbs: 'Gibbs',
        metropolis: 'Metropolis, random walk',
        independence: 'Metropolis, independence proposal',
        nuts: 'NUTS'
      }
    }),
    chains: field(wholeNumber(1, 64).default(4), {
      title: 'Chains',
      description: 'Independent runs, compared to check convergence.',
      when: SAMPLED,
      advanced: true
    }),
    warmup: field(wholeNumber(0, 10_000_000).optional(), {
      title: 'Burn-in',
      description: 'Steps discarded while the sampler settles. Left empty, it lasts as long as that takes.',
      when: SAMPLED,
      advanced: true
    }),
    draws: field(wholeNumber(1, 10_000_000).default(1000), { title: 'Draws', description: 'Kept for each chain.' }),
    thin: field(wholeNumber(1, 10_000).default(1), {
      title: 'Thinning',
      description: 'Keep one step in this many.',
      when: SAMPLED,
      advanced: true
    }),
    proposalScale: field(z.number().positive().max(1e6).optional(), {
      title: 'Proposal scale',
      description: 'The width of the proposals, in posterior SDs. Left empty, it is chosen for you.',
      when: { sampler: ['metropolis', 'independence'] },
      advanced: true
    }),
    targetAcceptance: field(z.number().min(0.5).max(0.9999).optional(), {
      title: 'Target acceptance',
      description: 'Nearer 1, NUTS takes smaller steps, which is slower but avoids divergences.',
      when: { sampler: ['auto', 'nuts'] },
      advanced: true
    }),
    start: field(byName(z.union([z.number(), z.array(z.number()).min(1)])).optional(), {
      title: 'Starting values',
      description: 'A value for a parameter, or one for each chain. The others start far apart, at random.',
      when: SAMPLED,
      advanced: true
    }),
    loo: field(z.boolean().default(true), {
      title: 'LOO and WAIC',
      description: 'Estimate how well the model predicts new rows.',
      advanced: true
    })
  })
  .meta({ title: 'Bayes', description: 'Everything that is plausible, given the data and your priors.' })

export type BayesSettings = z.output<typeof bayes>
