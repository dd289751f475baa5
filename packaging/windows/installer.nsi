; Installs for one user, with no need for an administrator. build_windows.py compiles it, and
; defines VERSION, OUTPUT, BUILD, and the lists of files that are included below.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!define NAME "Game Manager"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define UNINSTALLER "$INSTDIR\Uninstall.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\GameManager"
!define CLASSES "Software\Classes"
!define IN_USE 32  ; the exit code, as Windows numbers a sharing violation

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "${NAME}"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "${NAME} installer"
VIAddVersionKey "LegalCopyright" "Copyright belongs to its authors."

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define MUI_ICON "${BUILD}/icons/icon.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BUILD}/icons/installer.bmp"
!define MUI_UNWELCOMEFINISHPAGE_BITMAP "${MUI_WELCOMEFINISHPAGE_BITMAP}"

!define MUI_WELCOMEPAGE_TITLE "Install ${NAME} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "${NAME} helps you to prepare, run and play a tabletop game. It \
    never uses the network.$\n$\nIt is installed for you alone, so you need no administrator's \
    password.$\n$\nIf you have another version, this one takes its place. Your campaigns and \
    characters stay as they are."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE StayWhileRunning
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "${NAME} is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. A double-click opens a campaign \
    or a character sheet."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Open ${NAME} now"
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns, characters and \
    backups stay where they are."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE un.StayWhileRunning
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program while it runs.
!macro AbortIfRunning FILE
    ${If} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${If} ${Errors}
            MessageBox MB_OK|MB_ICONEXCLAMATION \
                "${NAME} is open. Close all of its windows, and then try again." /SD IDOK
            SetErrorLevel ${IN_USE}
            Abort
        ${EndIf}
        FileClose $0
    ${EndIf}
!macroend

!macro AbortWhileRunning
    !insertmacro AbortIfRunning "${PROGRAM}"
    !insertmacro AbortIfRunning "$INSTDIR\gamemanager.exe"
    SetErrorLevel -1  ; forgets an earlier refusal
!macroend

!macro AddFileType ENDING TITLE
    WriteRegStr HKCU "${CLASSES}\.${ENDING}" "" "GameManager.${ENDING}"
    WriteRegStr HKCU "${CLASSES}\GameManager.${ENDING}" "" "${TITLE}"
    WriteRegStr HKCU "${CLASSES}\GameManager.${ENDING}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\GameManager.${ENDING}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro RemoveFileType ENDING
    DeleteRegKey HKCU "${CLASSES}\GameManager.${ENDING}"
    ReadRegStr $0 HKCU "${CLASSES}\.${ENDING}" ""
    ${If} $0 == "GameManager.${ENDING}"  ; another program may have taken it since
        DeleteRegValue HKCU "${CLASSES}\.${ENDING}" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\.${ENDING}"
    ${EndIf}
!macroend

!define ANNOUNCE_FILE_TYPES "System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'"

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        MessageBox MB_OK|MB_ICONSTOP "${NAME} needs 64-bit Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function StayWhileRunning
    !insertmacro AbortWhileRunning
FunctionEnd

Function un.StayWhileRunning
    !insertmacro AbortWhileRunning
FunctionEnd

Section
    Call StayWhileRunning
    ${If} ${FileExists} "${UNINSTALLER}"
        ; Only the earlier version knows which files are its own.
        DetailPrint "Removing the earlier version"
        ExecWait '"${UNINSTALLER}" /S /UPGRADE _?=$INSTDIR'
    ${EndIf}

    ; The uninstaller comes first, so that an install which is cut short can be removed.
    SetOutPath "$INSTDIR"
    WriteUninstaller "${UNINSTALLER}"
    !include "${BUILD}/add-files.nsh"
    SetOutPath "$INSTDIR"

    CreateShortcut /NoWorkingDir "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
    !insertmacro AddFileType campaign "${NAME} campaign"
    !insertmacro AddFileType gmsheet "${NAME} character sheet"
    ${ANNOUNCE_FILE_TYPES}

    WriteRegStr HKCU "${LISTING}" "DisplayName" "${NAME}"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${PROGRAM},0"
    WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" $0
SectionEnd

Section Uninstall
    Call un.StayWhileRunning
    ; Each file goes by its name, and a folder only once it is empty, so a campaign is never lost.
    !include "${BUILD}/remove-files.nsh"

    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 "/UPGRADE" $1
    ${If} ${Errors}  ; an upgrade keeps the shortcut, which the user may have pinned
        Delete "$SMPROGRAMS\${NAME}.lnk"
        !insertmacro RemoveFileType campaign
        !insertmacro RemoveFileType gmsheet
        ${ANNOUNCE_FILE_TYPES}
        DeleteRegKey HKCU "${LISTING}"
        Delete "${UNINSTALLER}"
        RMDir "$INSTDIR"
    ${EndIf}
SectionEnd
