; Installs for one user, with no administrator. package.py defines APP, VERSION and SETUP.
Target amd64-unicode
!include MUI2.nsh
!include LogicLib.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\BoundaryLab"
!define TYPE "Software\Classes\BoundaryLab.Document"
!define PYTHONW "$INSTDIR\python\pythonw.exe"
!define ARGUMENTS "-I -m boundarylab" ; -I ignores the settings of any other Python

Name "Boundary Lab"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\BoundaryLab"
RequestExecutionLevel user
ManifestDPIAware true
BrandingText "Boundary Lab ${VERSION}"

!define MUI_ICON "${APP}/icon.ico"
!define MUI_UNICON "${APP}/icon.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs Boundary Lab ${VERSION} for you alone, and replaces \
  any earlier version. It needs no administrator.$\n$\nBoundary Lab is free software under the MIT \
  licence. It includes Python, and Qt under the LGPL. All the licences are installed with it."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION Start
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Removes only our own folders, and only once no window uses them.
!macro RemoveProgram
  ${DoWhile} ${FileExists} "$INSTDIR\python\python3.dll"
    Delete "$INSTDIR\python\python3.dll" ; Windows refuses while it is loaded
    ${If} ${FileExists} "$INSTDIR\python\python3.dll"
      MessageBox MB_RETRYCANCEL "Close Boundary Lab, then choose Retry." /SD IDCANCEL IDRETRY +2
      Abort "Boundary Lab is still open. Nothing was changed."
    ${EndIf}
  ${Loop}
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licences"
!macroend

!macro RefreshExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${APP}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  DetailPrint "Preparing for a quick first start"
  SetDetailsPrint none
  ExecWait '"${PYTHONW}" -I -c "import sklearn.svm, boundarylab.gui.window, \
    boundarylab.gui.core.io.figures.export"'

  SetOutPath "$DOCUMENTS" ; the shortcut starts here
  CreateShortcut "$SMPROGRAMS\Boundary Lab.lnk" "${PYTHONW}" "${ARGUMENTS}" "$INSTDIR\icon.ico"
  WriteRegStr HKCU "Software\Classes\.blab" "" "BoundaryLab.Document"
  WriteRegStr HKCU "${TYPE}" "" "Boundary Lab document"
  WriteRegStr HKCU "${TYPE}\DefaultIcon" "" "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${TYPE}\shell\open" "FriendlyAppName" "Boundary Lab"
  WriteRegStr HKCU "${TYPE}\shell\open\command" "" '"${PYTHONW}" ${ARGUMENTS} "%1"'
  !insertmacro RefreshExplorer

  WriteRegStr HKCU "${ENTRY}" "DisplayName" "Boundary Lab"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1
SectionEnd

Function Start
  Exec '"${PYTHONW}" ${ARGUMENTS}'
FunctionEnd

; Settings and recovery copies stay, since they may hold unsaved work.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\icon.ico"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Boundary Lab.lnk"
  ReadRegStr $0 HKCU "Software\Classes\.blab" ""
  ${If} $0 == "BoundaryLab.Document"
    DeleteRegKey HKCU "Software\Classes\.blab"
  ${EndIf}
  DeleteRegKey HKCU "${TYPE}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro RefreshExplorer
SectionEnd
