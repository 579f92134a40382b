import { projectCalls } from '@shared/protocol/project'
import { checkData } from '../link'
import { handle } from '../workspace'

export default [
  handle(projectCalls.cancelSilent, (_, workspace) => workspace.cancelSilent()),
  handle(checkData, async (data, workspace) => {
    const { notices } = await workspace.loaded(data)
    return notices.filter(({ code }) => code === 'step-skipped').map(({ message }) => message)
  })
]
