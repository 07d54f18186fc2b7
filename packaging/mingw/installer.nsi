; Installs Warledger for one user, so without an administrator.
; package.sh defines VERSION, COPYRIGHT, ICON, OUTPUT, FOLDER (what to install) and REMOVALS (a line for each file in it).

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Warledger"
!define CLASSES "Software\Classes"
!define PUBLISHER "The Warledger maintainers"
!define FILE_TYPE "Warledger.Campaign"

Name "Warledger"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Warledger"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"
BrandingText "Warledger ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "Warledger"
VIAddVersionKey "CompanyName" "${PUBLISHER}"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "Warledger installer"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "${COPYRIGHT}"

Var Earlier ; the folder of the installation that this one replaces

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Warledger ${VERSION}, a war manager for tabletop game masters, for you alone. \
    It needs no administrator.$\r$\n$\r$\nIf you already have Warledger, it is updated where it is. Your campaigns, \
    backups and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!define MUI_PAGE_CUSTOMFUNCTION_PRE SkipWhenUpdating
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "Warledger is in the Start menu, and a double click opens a .warledger file."
!define MUI_FINISHPAGE_RUN "$INSTDIR\warledger.exe"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Warledger will be removed. Your campaigns, backups and settings stay where they are."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows will not replace or delete a running program, and half an update would not start.
!macro RequireClosed folder
  ${Do}
    ClearErrors
    ${If} ${FileExists} "${folder}\Qt6Core.dll"
      FileOpen $0 "${folder}\Qt6Core.dll" a
      FileClose $0
    ${EndIf}
    ${IfNot} ${Errors}
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Warledger is running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Abort "Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${AtLeastBuild} 17763 ; version 1809, the first that Qt 6 runs on
    MessageBox MB_ICONSTOP "Warledger needs Windows 10, version 1809 or later, or Windows 11." /SD IDOK
    Abort
  ${EndIf}
  ReadRegStr $Earlier HKCU "${ENTRY}" "InstallLocation"
  ${IfNot} ${FileExists} "$Earlier\uninstall.exe"
    StrCpy $Earlier ""
  ${EndIf}
FunctionEnd

Function SkipWhenUpdating
  ${If} $Earlier != ""
    Abort
  ${EndIf}
FunctionEnd

; A folder such as Program Files is refused before anything is taken away.
Function RequireWritable
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "Warledger cannot be installed in $INSTDIR. Start again, and choose a folder of your own." /SD IDOK
    SetErrorLevel 2
    Abort "Nothing was changed."
  ${EndIf}
  Delete $0
FunctionEnd

Section
  !insertmacro RequireClosed $INSTDIR
  Call RequireWritable
  ${If} $Earlier != ""
    !insertmacro RequireClosed $Earlier
    ; Only the earlier version knows which files were its own. /UPDATE keeps its shortcut, and so a pin to the taskbar.
    ExecWait '"$Earlier\uninstall.exe" /S /UPDATE _?=$Earlier'
    Delete "$Earlier\uninstall.exe"
    RMDir "$Earlier"
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Warledger.lnk" "$INSTDIR\warledger.exe"

  WriteRegStr HKCU "${CLASSES}\.warledger" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Warledger campaign"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\warledger.exe,0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\warledger.exe" "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${ENTRY}" "DisplayName" "Warledger"
  WriteRegStr HKCU "${ENTRY}" "Publisher" "${PUBLISHER}"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\warledger.exe,0"
  WriteRegStr HKCU "${ENTRY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${ENTRY}" "EstimatedSize" $0
SectionEnd

Section Uninstall
  !insertmacro RequireClosed $INSTDIR
  ; File by file, and a folder only if it is then empty: a campaign may have been saved among them.
  !include "${REMOVALS}"

  ClearErrors
  ${GetOptions} $CMDLINE "/UPDATE" $0
  ${If} ${Errors}
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Warledger.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.warledger" ""
    ${If} $0 == "${FILE_TYPE}"
      DeleteRegKey HKCU "${CLASSES}\.warledger"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${ENTRY}"
    !insertmacro AnnounceFileTypes
  ${EndIf}
SectionEnd
