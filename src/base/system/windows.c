// Windows 8 and later.
#include "src/base/os.h"

#if defined(_WIN32)
#include <locale.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "src/base/arithmetic.h"
#include "src/base/machine.h"
#include "src/base/memory.h"

uint64_t pcl_now_ns(void) {
  const int64_t second = 1000000000;
  LARGE_INTEGER now, rate;
  QueryPerformanceCounter(&now);
  QueryPerformanceFrequency(&rate);
  return (uint64_t)(now.QuadPart / rate.QuadPart * second + now.QuadPart % rate.QuadPart * second / rate.QuadPart);
}

// A new thread has the default floating-point environment, whatever its creator's.
static unsigned __stdcall enter_thread(void *argument) {
  const pcl_thread *thread = argument;
  pcl_thread_name(thread->name);
  thread->run();
  return 0;
}

bool pcl_thread_start(pcl_thread *thread, const char *name, void (*run)(void)) {
  *thread = (pcl_thread){.run = run, .name = name};
  thread->handle = (HANDLE)_beginthreadex(NULL, PCL_THREAD_STACK_SIZE, enter_thread, thread,
                                          STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  return thread->handle != NULL;
}

void pcl_thread_join(const pcl_thread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
}

// Threads have had names since Windows 10, version 1607.
void pcl_thread_name(const char *name) {
  const FARPROC found = GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "SetThreadDescription");
  WCHAR wide[32];
  if (found && MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, PCL_COUNT_OF(wide)))
    ((HRESULT(WINAPI *)(HANDLE, PCWSTR))(void (*)(void))found)(GetCurrentThread(), wide);
}

void pcl_thread_yield(void) { Sleep(0); }

// The shortest true sleep may last 16 ms, so any thread that is ready on this processor is tried first.
void pcl_thread_nap(void) {
  if (!SwitchToThread()) Sleep(1);
}

// Only a fiber's storage has a callback. A thread without fibers counts as one.
bool pcl_thread_key_create(pcl_thread_key *out, void (*release)(void *value)) {
  *out = FlsAlloc(release);
  return *out != FLS_OUT_OF_INDEXES;
}

void pcl_thread_key_delete(pcl_thread_key key) { FlsFree(key); }

bool pcl_thread_key_set(pcl_thread_key key, void *value) { return FlsSetValue(key, value); }

void *pcl_thread_key_get(pcl_thread_key key) { return FlsGetValue(key); }

static BOOL CALLBACK run_once(INIT_ONCE *flag, void *run, void **result) {
  (void)flag;
  (void)result;
  ((void (*)(void))run)();
  return TRUE;
}

void pcl_once(pcl_once_flag *flag, void (*run)(void)) {
  _Static_assert(sizeof *flag == sizeof(INIT_ONCE), "an INIT_ONCE is a pointer that starts as NULL");
  InitOnceExecuteOnce((INIT_ONCE *)flag, run_once, (void *)run, NULL);
}

bool pcl_around_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
  (void)before;
  (void)in_parent;
  (void)in_child;
  return true;
}

void pcl_sleep_on(atomic_uint *word, unsigned expected) { WaitOnAddress(word, &expected, sizeof expected, INFINITE); }

void pcl_wake(atomic_uint *word, int thread_count) {
  if (thread_count == 1)
    WakeByAddressSingle(word);
  else
    WakeByAddressAll(word);
}

void *pcl_map_pages(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }

void pcl_unmap_pages(void *pages, size_t size) {
  (void)size;
  VirtualFree(pages, 0, MEM_RELEASE);
}

// Large pages need a privilege that ordinary users lack.
void pcl_prefer_huge_pages(void *pages, size_t size) {
  (void)pages;
  (void)size;
}

const char *pcl_environment_variable(const char *name) { return getenv(name); }

// msvcrt.dll has no locale for one thread, so the point is put right afterwards.
void pcl_format_real(pcl_text *out, const char *format, int width, int precision, double value) {
  const size_t start = out->size;
  pcl_text_format(out, format, width, precision, value);
  char *point = out->size > start ? strchr(out->data + start, *localeconv()->decimal_point) : NULL;
  if (point && *point) *point = '.';
}

static uint64_t largest_cache_size(void) {
  DWORD size = 0, largest = 0;
  GetLogicalProcessorInformation(NULL, &size);
  SYSTEM_LOGICAL_PROCESSOR_INFORMATION *parts = pcl_allocate(size, 1);
  if (!parts || !GetLogicalProcessorInformation(parts, &size)) size = 0;
  for (size_t i = 0; i < size / sizeof *parts; i++)
    if (parts[i].Relationship == RelationCache) largest = (DWORD)pcl_max(largest, parts[i].Cache.Size);
  pcl_free(parts);
  return largest ? largest : PCL_ASSUMED_CACHE_SIZE;
}

static void read_processor_value(const char *name, DWORD type, void *out, DWORD size) {
  static const char key[] = "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0";
  RegGetValueA(HKEY_LOCAL_MACHINE, key, name, type | RRF_ZEROONFAILURE, NULL, out, &size);
}

void pcl_describe_machine(pcl_machine *out) {
  MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  *out = (pcl_machine){.cache_size = largest_cache_size(), .memory_size = memory.ullTotalPhys};
  read_processor_value("ProcessorNameString", RRF_RT_REG_SZ, out->processor_name, sizeof out->processor_name);
  read_processor_value("~MHz", RRF_RT_REG_DWORD, &out->clock_mhz, sizeof out->clock_mhz);
}

// The mask is empty if the process has threads in several groups of processors.
uint32_t pcl_usable_processors(void) {
  DWORD_PTR mask = 0, system_mask;
  GetProcessAffinityMask(GetCurrentProcess(), &mask, &system_mask);
  return mask ? (uint32_t)__builtin_popcountll(mask)
              : (uint32_t)pcl_max(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}
#endif
