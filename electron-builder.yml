appId: org.credence.desktop
directories:
  buildResources: packaging
  output: dist
# Every library is bundled into out/, so no package is shipped.
files:
  - out/**
  - examples/**
  - packaging/icon.png
  - LICENSE
npmRebuild: false
publish: null
electronLanguages: [en-US, en]
fileAssociations:
  - ext: credence
    name: Credence project
    mimeType: application/x-credence
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
linux:
  target: [AppImage]
  category: Science
  executableName: credence-app
  syncDesktopName: true
appImage:
  # The default is --no-sandbox.
  executableArgs: []
win:
  target: [nsis]
nsis:
  oneClick: false
  # File associations are made only by an installation for all users.
  perMachine: true
mac:
  target: [dmg]
  category: public.app-category.productivity
