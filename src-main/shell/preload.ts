import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { CHANNELS, unwrap, wrap, type Bridge } from '@shared/protocol/core/bridge'

const bridge: Bridge<File> = {
  send: (request) => ipcRenderer.send(CHANNELS.request, unwrap(request)),
  listen: (listener) => void ipcRenderer.on(CHANNELS.message, (_event, message) => listener(wrap(message))),
  drop: (file) => ipcRenderer.send(CHANNELS.drop, webUtils.getPathForFile(file))
}

contextBridge.exposeInMainWorld('credence', bridge)
