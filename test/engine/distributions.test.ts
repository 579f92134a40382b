import { expect, test } from 'vitest'
import * as laws from '@main/engine/numeric/distributions'
import { createRandom } from '@main/engine/numeric/random'
import { fisherTail, normalQuantile } from '@main/engine/numeric/special'
import { mean, range } from '@main/engine/numeric/statistics'

test.each([
  ['qt(0.975, 3)', laws.student(3, 0, 1).quantile(0.975), 3.18244630528371],
  ['qt(1e-9, 2.5)', laws.student(2.5, 0, 1).quantile(1e-9), -3489.58339536999],
  ['pt(-2, 7)', laws.student(7, 0, 1).cdf(-2), 0.042809664281488],
  ['qgamma(0.025, 2000, 3)', laws.gamma(2000, 3).quantile(0.025), 637.766236541877],
  ['qgamma(0.025, 230)', laws.gamma(230, 1).quantile(0.025), 201.233859791212],
  ['qgamma(0.025, 1012.5)', laws.gamma(1012.5, 1).quantile(0.025), 951.086816732269],
  ['qbeta(0.1, 2143, 1e13)', laws.beta(2143, 1e13).quantile(0.1), 2.08389195491243e-10],
  ['pgamma(1900, 2000)', laws.gamma(2000, 1).cdf(1900), 0.0116958203811501],
  ['qbeta(0.9, 0.5, 7)', laws.beta(0.5, 7).quantile(0.9), 0.181392508843457],
  ['qpois(0.975, 13.2)', laws.poisson(13.2).quantile(0.975), 21],
  ['qnbinom(0.975, mu = 7, size = 1.3)', laws.negativeBinomial(7, 1.3).quantile(0.975), 25],
  ['qbinom(0.025, 40, 0.3)', laws.binomial(40, 0.3).quantile(0.025), 7],
  ['dnbinom(5, mu = 7, size = 1.3, log = TRUE)', laws.negativeBinomial(7, 1.3).logDensity(5), -2.6337594978212],
  ['qweibull(0.3, 2, 5)', laws.weibull(2, 5).quantile(0.3), 2.98611346041444],
  ['qlnorm(0.8, 1, 0.5)', laws.lognormal(1, 0.5).quantile(0.8), 4.14047541914525],
  ['qnorm(1e-30)', normalQuantile(1e-30), -11.4640246884436],
  ['pf(3.2, 2, 17, lower.tail = FALSE)', fisherTail(3.2, 2, 17), 0.0661425666664214],
  ['pf(1e-8, 1, 1e7)', 1 - fisherTail(1e-8, 1, 1e7), 7.97884539525945e-5],
  ['pgamma(1e10, 1e10)', laws.gamma(1e10, 1).cdf(1e10), 0.500001329807601],
  ['pgamma(99787416, 1e8)', laws.gamma(1e8, 1).cdf(99787416), 1.00008968599608e-100],
  ['qgamma(0.9, 1e13) - 1e13', laws.gamma(1e13, 1).quantile(0.9) - 1e13, 4052622.09960938],
  ['pbeta(0.2500001, 1e9, 3e9)', laws.beta(1e9, 3e9).cdf(0.2500001), 0.505829144898255],
  ['qbeta(1e-12, 1e5, 1e9)', laws.beta(1e5, 1e9).quantile(1e-12), 9.77819656933092e-5],
  ['qpois(0.975, 1e12) - 1e12', laws.poisson(1e12).quantile(0.975) - 1e12, 1959964],
  ['pnbinom(3, mu = 1e15, size = 1e-4)', laws.negativeBinomial(1e15, 1e-4).cdf(3), 0.995817187283426]
])("R's %s", (_, value, expected) => expect(Math.abs(value / expected - 1)).toBeLessThan(1e-9))

test.each(
  Object.entries({
    normal: laws.normal(3, 2),
    student: laws.student(6, 1, 2),
    lognormal: laws.lognormal(0, 0.5),
    gamma: laws.gamma(0.6, 2),
    weibull: laws.weibull(1.5, 3),
    beta: laws.beta(2, 5),
    poisson: laws.poisson(40),
    binomial: laws.binomialShare(30, 0.2),
    negativeBinomial: laws.negativeBinomial(6, 2)
  })
)('draws from the %s follow its mean and cdf', (name, law) => {
  const random = createRandom(name)
  const draws = range(20_000).map(() => law.sample(random))
  expect(Math.abs(mean(draws) - law.mean)).toBeLessThan(4 * Math.sqrt(law.variance / draws.length))
  const point = law.quantile(0.8)
  expect(Math.abs(mean(draws.map((draw) => Number(draw <= point))) - law.cdf(point))).toBeLessThan(0.012)
})

test('the quantiles of a gamma invert its cdf at every whole shape to 10,000', () => {
  const inverts = (law, p) => Math.abs(law.cdf(law.quantile(p)) - p) < 1e-8
  const shapes = range(10_000).map((index) => index + 1)
  expect(shapes.filter((shape) => ![0.025, 0.975].every((p) => inverts(laws.gamma(shape, 1), p)))).toEqual([])
})

test('a beta with tiny shapes draws its ends in proportion', () => {
  const random = createRandom('ends')
  expect(mean(range(20_000).map(() => laws.beta(0.0001, 0.0009).sample(random)))).toBeCloseTo(0.1, 2)
})
