@echo off
rem The fan command on Windows, at the top of an unpacked archive. It needs a JDK 25.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" --version 2>nul | findstr /r /c:"^[a-z]* 25[. -]" >nul
if errorlevel 1 (
  echo fan: error: no JDK 25 was found; install one and set JAVA_HOME to its folder. 1>&2
  exit /b 1
)
"%java%" "@%~dp0scripts\jvm.options" %FAN_JAVA_OPTS% -jar "%~dp0app\fan.jar" %*
exit /b %errorlevel%
