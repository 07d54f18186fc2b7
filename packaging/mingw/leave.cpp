// Takes the place of exit(). Once a worker thread has run, unloading MinGW's libstdc++ can wait for ever on a lock of
// winpthreads that the thread did not give back. So the program's own destructors run and its streams are flushed, as
// usual, but the process then ends without unloading its DLLs.
#include <process.h>
#include <stdio.h>
#include <windows.h>

extern "C" void __wrap_exit(int code) {
    _cexit();
    fflush(NULL);
    TerminateProcess(GetCurrentProcess(), (UINT)code);
}
