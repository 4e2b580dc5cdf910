/* Rust's standard library imports ProcessPrng, which Windows 10 has and Wine 8 lacks.
   This stand-in goes into the test prefix only, and is never shipped. */

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, (ULONG)size);
}
