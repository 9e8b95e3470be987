@echo off
rem Double-click this on Windows. It does what `make run` does.
setlocal
cd /d "%~dp0"
set PYTHON=python
where /q py && set PYTHON=py
rem Its Python may have been removed or upgraded.
.venv\Scripts\python -c "import pip" >nul 2>&1 || (
    %PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" || goto no_python
    %PYTHON% -m venv --clear .venv || goto failed
)
fc /b requirements.txt .venv\installed.txt >nul 2>&1 || (
    .venv\Scripts\python -m pip install --quiet -r requirements.txt || goto failed
    copy /y requirements.txt .venv\installed.txt >nul
)
.venv\Scripts\python app.py %* || goto failed
exit /b 0
:no_python
echo Baashek needs Python 3.11 or newer, from python.org.
:failed
pause
exit /b 1
