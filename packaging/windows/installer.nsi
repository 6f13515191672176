; Installs for the one user, so it needs no administrator. It leaves games and settings alone.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name "Umpire ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Umpire"
BrandingText " "

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Umpire.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Umpire"
!define CLASSES "Software\Classes"
!define ASSOCIATIONS_CHANGED "shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)"

Section
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Umpire.lnk" "$INSTDIR\Umpire.exe"
  CreateShortcut "$SMPROGRAMS\Umpire terminal.lnk" "$SYSDIR\cmd.exe" \
    '/k path $INSTDIR\bin;%PATH%& umpire --help' "$INSTDIR\Umpire.exe"

  WriteRegStr HKCU "${CLASSES}\.match" "" "Umpire.Match"
  WriteRegStr HKCU "${CLASSES}\Umpire.Match" "" "Umpire match"
  WriteRegStr HKCU "${CLASSES}\Umpire.Match\DefaultIcon" "" "$INSTDIR\Umpire.exe,0"
  WriteRegStr HKCU "${CLASSES}\Umpire.Match\shell\open\command" "" '"$INSTDIR\Umpire.exe" "%1"'
  System::Call "${ASSOCIATIONS_CHANGED}"

  WriteRegStr HKCU "${LISTED}" DisplayName Umpire
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\Umpire.exe"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\Uninstall.exe"'
SectionEnd

Section Uninstall
    ; File by file, since a match that was played from a sample is kept beside it.
  !include "${REMOVAL}"
Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Umpire.lnk"
  Delete "$SMPROGRAMS\Umpire terminal.lnk"
  DeleteRegKey HKCU "${CLASSES}\.match"
  DeleteRegKey HKCU "${CLASSES}\Umpire.Match"
  DeleteRegKey HKCU "${LISTED}"
  System::Call "${ASSOCIATIONS_CHANGED}"
SectionEnd
