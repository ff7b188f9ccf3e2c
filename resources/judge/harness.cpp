// Linked with a user's C++ program. It is a file of its own, so that their names and macros meet none of these.
//
// Standard input brings cases: a length, a line break and that many bytes. Each gets one line in the file
// DPV_REPLIES: a word for what happened, then its details. A line `wrapped` may come before it. DPV_ROLE is
// `function`, `wrapping` for a function that an overflow does not stop, `program`, `case` for one run of a
// whole program, or `trial` to see whether it starts at all.
//
// In the role `once`, the only case is in input.txt and all that is printed is passed on. The application
// keeps the limits, and closes standard input to stop the run.
#include <cxxabi.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <exception>
#include <iostream>
#include <typeinfo>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <process.h>
#include <windows.h>
#define NOWHERE "NUL"
#else
#include <pthread.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#define NOWHERE "/dev/null"
#endif
#if __has_include(<execinfo.h>)
#include <dlfcn.h>
#include <execinfo.h>
#define HAS_BACKTRACE
#endif

#ifdef DPV_RECORDS
extern "C" void dpv_finish();      // writes the log
extern "C" volatile int dpv_busy;  // The recorder is in the middle of a change.
#else
static void dpv_finish() {}
static const int dpv_busy = 0;
#endif

namespace {

const size_t PIECE = 65536;  // of the output, read at a time
const size_t STACK = DPV_STACK;
const int REPLIED = 113;  // the status of a run that has made its own reply
FILE *requests, *replies;
char *request, thrown[400];
bool stops_at_overflow, runs_once, can_flush = true;
const int MOST_PUT_OFF = 200;  // tries at a safe moment to stop. They must be brief, as memory may be growing.
volatile int put_off;

void reply(const char *kind, const char *details) {
    fprintf(replies, "%s ", kind);
    for (; *details; ++details) fputc(*details == '\n' ? '\r' : *details, replies);
    fputc('\n', replies);
    fflush(replies);
}

#ifdef _WIN32
CONTEXT *volatile interrupted;  // where the program was, if another thread reports for it
#else
void *signal_return;  // In a backtrace, the place where a signal came follows this.
#endif

// Writes the addresses of the calls in progress, and returns where they end.
char *write_calls(char *end) {
#if defined(_WIN64) && defined(__x86_64__)
    // Here they are offsets into its first section, which holds the code.
    char *base = (char *)GetModuleHandleA(nullptr);
    auto *code = IMAGE_FIRST_SECTION((IMAGE_NT_HEADERS *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew));
    CONTEXT frame;
    if (interrupted) frame = *interrupted;
    else RtlCaptureContext(&frame);
    for (int i = 0; i < 40 && frame.Rip; ++i) {
        DWORD64 offset = frame.Rip - (DWORD64)base - code->VirtualAddress, module, unused;
        if (offset < code->Misc.VirtualSize) end += snprintf(end, 20, "%lx ", (long)offset - (i > 0));
        void *data;
        if (auto *function = RtlLookupFunctionEntry(frame.Rip, &module, nullptr)) {
            RtlVirtualUnwind(0, module, frame.Rip, function, &frame, &data, &unused, nullptr);
        } else if (i == 0) {  // a leaf
            frame.Rip = *(DWORD64 *)frame.Rsp;
            frame.Rsp += 8;
        } else {
            break;
        }
    }
#elif defined(HAS_BACKTRACE)
    void *frames[40];
    Dl_info own, other;
    dladdr((void *)&write_calls, &own);
#ifdef __APPLE__
    char *base = (char *)own.dli_fbase;
#else
    char *base = nullptr;  // The program is linked at a fixed address.
#endif
    // The address at which a signal came is exact. The rest follow a call.
    for (int count = backtrace(frames, 40), i = 1; i < count; ++i)
        if (dladdr(frames[i], &other) && other.dli_fbase == own.dli_fbase)
            end += snprintf(end, 20, "%lx ", (long)((char *)frames[i] - base) - (frames[i - 1] != signal_return));
#endif
    return end;
}

// The details are `@` and the user's line or, if that is not known, the calls in progress; then `;` and `said`.
void reply_with_place(const char *kind, const char *said, unsigned line) {
    static char details[2000];
    char *end = line ? details + snprintf(details, 20, "@%u", line) : write_calls(details);
    snprintf(end, sizeof thrown + 1, ";%s", said);
    reply(kind, details);
}

void report(const char *kind, const char *said = thrown, unsigned line = 0) {
    if (strcmp(kind, "time")) fflush(stdout);  // The alarm may have come in the middle of a printf.
    if (runs_once && can_flush) std::cout.flush(), fflush(stdout);
    reply_with_place(*thrown ? "exception" : kind, said, line);
    dpv_finish();
    _Exit(REPLIED);
}

const char *kind_of(int signal) {
    return signal == SIGABRT ? "abort" : signal == SIGFPE ? "division" : signal == SIGILL ? "trap" : "access";
}

void on_terminate() {
    if (std::type_info *type = abi::__cxa_current_exception_type()) {
        const char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
        snprintf(thrown, sizeof thrown, "%s", name ? name : type->name());
        try {
            throw;
        } catch (const std::exception &error) {
            snprintf(thrown + strlen(thrown), sizeof thrown - strlen(thrown), ": %s", error.what());
        } catch (...) {
        }
    }
    abort();
}

#ifdef _WIN32
volatile DWORD began, allowed;  // milliseconds
const char *volatile faulted;

LONG WINAPI on_fault(EXCEPTION_POINTERS *fault) {
    const char *kind;
    switch (fault->ExceptionRecord->ExceptionCode) {
        case EXCEPTION_STACK_OVERFLOW: kind = "stack"; break;
        case EXCEPTION_ACCESS_VIOLATION: kind = kind_of(SIGSEGV); break;
        case EXCEPTION_INT_DIVIDE_BY_ZERO:
        case EXCEPTION_INT_OVERFLOW: kind = kind_of(SIGFPE); break;
        case EXCEPTION_BREAKPOINT:
        case EXCEPTION_ILLEGAL_INSTRUCTION: kind = kind_of(SIGILL); break;
        default: return EXCEPTION_CONTINUE_SEARCH;
    }
    interrupted = fault->ContextRecord;
    faulted = kind;
    for (;;) Sleep(INFINITE);  // The watcher reports it, as this stack may be full.
}

DWORD WINAPI watch(void *thread) {
    for (DWORD most, since; most = allowed, since = began, !most || GetTickCount() - since < most; Sleep(10))
        if (faulted) report(faulted);
    static CONTEXT where;
    where.ContextFlags = CONTEXT_FULL;
    for (SuspendThread(thread); dpv_busy && ++put_off < MOST_PUT_OFF; SuspendThread(thread)) {
        ResumeThread(thread);
        Sleep(1);
    }
    can_flush = false;  // It may hold the lock of its output.
    if (GetThreadContext(thread, &where)) interrupted = &where;
    report("time");
    return 0;
}

void catch_signals() {
#ifdef _WIN64
    ULONG spare = 1 << 16;  // for the handler, once the stack is full
    SetThreadStackGuarantee(&spare);
#endif
    AddVectoredExceptionHandler(1, on_fault);
    signal(SIGABRT, [](int number) { report(kind_of(number)); });
    signal(SIGFPE, [](int number) { report(kind_of(number)); });
    HANDLE self, process = GetCurrentProcess();
    DuplicateHandle(process, GetCurrentThread(), process, &self, 0, FALSE, DUPLICATE_SAME_ACCESS);
    const DWORD only_reserve = 0x10000;
    CreateThread(nullptr, 1 << 20, watch, self, only_reserve, nullptr);
}

void set_alarm(double seconds) {
    began = GetTickCount();
    allowed = (DWORD)(seconds * 1000);
}

DWORD WINAPI await_stop(void *) {
    char order;
    read(fileno(requests), &order, 1);
    set_alarm(0.001);
    return 0;
}

void listen_for_stop() { CreateThread(nullptr, 1 << 16, await_stop, nullptr, 0x10000, nullptr); }
#else
char *stack_top;

// Whether the signal came in the program's own code, and not in a library, where it may hold a lock.
bool came_at_a_safe_moment() {
#ifdef HAS_BACKTRACE
    void *frames[8];
    Dl_info own, other;
    dladdr((void *)&write_calls, &own);
    for (int count = backtrace(frames, 8), i = 1; i < count; ++i)
        if (frames[i - 1] == signal_return && dladdr(frames[i], &other) && other.dli_fbase != own.dli_fbase)
            return false;
#endif
    return !dpv_busy;
}

void on_signal(int number, siginfo_t *fault, void *) {
    signal_return = __builtin_return_address(0);
    if (number == SIGALRM && runs_once && !came_at_a_safe_moment() && ++put_off < MOST_PUT_OFF) return;
    size_t depth = stack_top - (char *)fault->si_addr;
    bool overflowed = (number == SIGSEGV || number == SIGBUS) && depth < 2 * STACK;
    report(overflowed ? "stack" : number == SIGALRM ? "time" : kind_of(number == SIGTRAP ? SIGILL : number));
}

void catch_signals() {
    stack_top = (char *)__builtin_frame_address(0);
    static char spare[1 << 18];  // The real stack may be full.
    stack_t stack = {};
    stack.ss_sp = spare;
    stack.ss_size = sizeof spare;
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_ONSTACK | SA_SIGINFO | SA_RESTART;
    sigaddset(&action.sa_mask, SIGALRM);
    const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};
    for (int number : numbers) sigaction(number, &action, nullptr);
#ifdef HAS_BACKTRACE
    void *frame;
    backtrace(&frame, 1);  // Its first call loads a library, which a signal handler cannot do.
#endif
}

void set_alarm(double seconds) {
    itimerval timer = {};
    timer.it_value.tv_sec = (long)seconds;
    timer.it_value.tv_usec = (long)((seconds - (long)seconds) * 1e6);
    setitimer(ITIMER_REAL, &timer, nullptr);
}

void listen_for_stop() {
    static pthread_t program = pthread_self(), listener;
    auto await_stop = [](void *) -> void * {
        char order;
        for (read(fileno(requests), &order, 1);; usleep(100)) pthread_kill(program, SIGALRM);
    };
    pthread_create(&listener, nullptr, await_stop, nullptr);
}
#endif

// Elsewhere the linker sets the stack's size. Linux reads its limit when a program starts.
void deepen_stack() {
#ifdef __linux__
    const rlim_t wanted = STACK;
    rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    rlim_t allowed = limit.rlim_max < wanted ? limit.rlim_max : wanted;
    if (limit.rlim_cur == allowed) return;
    limit.rlim_cur = allowed;
    if (setrlimit(RLIMIT_STACK, &limit) == 0) execl("./program", "./program", (char *)nullptr);
#endif
}

void read_request(FILE *file, size_t length) {
    request = (char *)realloc(request, length + 1);
    request[fread(request, 1, length, file)] = 0;
}

bool next_request() {
    char line[32];
    if (!fgets(line, sizeof line, requests)) return false;
    read_request(requests, atol(line));
    return true;
}

// From here on the run is over, and a stop must not break into the writing of its log.
void finish() {
#ifndef _WIN32
    signal(SIGALRM, SIG_IGN);
#endif
    dpv_finish();
}

#ifdef _WIN32
// Without popen, whose cmd.exe would run the user's own start-up commands for each case.
intptr_t running;

void redirect(int number, int file) {
    dup2(file, number);
    close(file);
}

FILE *start_run() {
    int ends[2];
    _pipe(ends, 1 << 16, O_BINARY | O_NOINHERIT);
    redirect(0, open("input.txt", O_RDONLY | O_BINARY));
    redirect(1, ends[1]);
    running = _spawnl(_P_NOWAIT, ".\\program.exe", "program.exe", (char *)nullptr);
    redirect(0, open(NOWHERE, O_RDONLY));
    redirect(1, open(NOWHERE, O_WRONLY));
    return fdopen(ends[0], "rb");
}

int finish_run(FILE *run) {
    int status = -1;
    fclose(run);
    if (running != -1) _cwait(&status, running, 0);
    return status;
}
#else
FILE *start_run() { return popen("exec ./program < input.txt", "r"); }

int finish_run(FILE *run) {
    int status = pclose(run);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}
#endif

void run_programs() {
    static char role[] = "DPV_ROLE=case";
    const size_t most = atol(getenv("DPV_MOST_PRINTED"));
    char *output = static_cast<char *>(malloc(most + PIECE + 1));
    putenv(role);
    while (next_request()) {
        FILE *input = fopen("input.txt", "wb");
        fputs(request, input);
        fclose(input);
        FILE *run = start_run();
        size_t length = 0;
        while (size_t count = fread(output + length, 1, PIECE, run)) {
            if ((length += count) > most) {
                reply("output", "");
                _Exit(0);
            }
        }
        output[length] = 0;
        int status = finish_run(run);
        if (status == REPLIED) continue;
        if (status) snprintf(output, 20, "%d", status);
        reply(status ? "status" : "printed", output);
    }
    _Exit(0);
}

// Before any of the user's globals is made.
__attribute__((constructor(101))) void start() {
    deepen_stack();
    const char *role = getenv("DPV_ROLE");
    if (!strcmp(role, "trial")) _Exit(0);
    stops_at_overflow = !strcmp(role, "function");
    runs_once = !strcmp(role, "once");
    replies = fopen(getenv("DPV_REPLIES"), "ab");
    if (strcmp(role, "case")) {
        requests = fdopen(dup(0), "rb");
#ifdef _WIN32
        _setmode(fileno(requests), O_BINARY);
#endif
        dup2(open(runs_once ? "input.txt" : NOWHERE, O_RDONLY), 0);
    }
    if (!strcmp(role, "program")) run_programs();
    catch_signals();
    std::set_terminate(on_terminate);
    if (!runs_once) return set_alarm(atof(getenv("DPV_SECONDS")));
    atexit(finish);
    listen_for_stop();
}

// What -fsanitize passes to a handler of undefined behaviour. GCC and Clang lay it out alike.
struct Type {
    uint16_t kind, info;  // For an integer, twice the logarithm of its width, plus one if it is signed.
    char name[1];

    int bits() const { return 1 << (info >> 1); }
};

struct Site {
    const char *file;
    uint32_t line, column;
    const Type *type, *index_type;  // Only some checks have these.

    unsigned their_line() const { return file && strstr(file, "submitted.cpp") ? line : 0; }
};

#ifdef __SIZEOF_INT128__
typedef __int128 Widest;
#else
typedef long long Widest;
#endif

// A value that is wider than a pointer comes by its address.
Widest value_of(const Type *type, uintptr_t passed) {
    int spare = 8 * (int)sizeof passed - type->bits();
    if (spare < 0) return type->bits() == 64 ? *(long long *)passed : *(Widest *)passed;
    return type->info & 1 ? (Widest)((intptr_t)(passed << spare) >> spare) : (Widest)passed;
}

struct Decimal {
    char digits[48] = {}, *text = digits + 47;

    Decimal(Widest value) {
        for (Widest rest = value; rest || !*text; rest /= 10) *--text = '0' + abs((int)(rest % 10));
        if (value < 0) *--text = '-';
    }
};

// LeetCode stops at an overflow. On AtCoder it wraps, and the first is kept in case the answer is wrong.
void on_overflow(const Site *site, const char *format, uintptr_t left, uintptr_t right) {
    static bool has_wrapped;
    static char said[160];
    if (has_wrapped) return;
    Decimal first(value_of(site->type, left)), second(value_of(site->type, right));
    int length = snprintf(said, sizeof said, format, first.text, second.text);
    snprintf(said + length, sizeof said - length, ";%d", site->type->bits());
    if (stops_at_overflow) report("overflow", said, site->their_line());
    has_wrapped = true;
    reply_with_place("wrapped", said, site->their_line());
}

}  // namespace

#if defined(_WIN32) || defined(__APPLE__)
#define HANDLER(check) extern "C" void __ubsan_handle_##check
#else
#define HANDLER(check) extern "C" void __wrap___ubsan_handle_##check
#endif

HANDLER(add_overflow)(void *site, void *left, void *right) {
    on_overflow((Site *)site, "%s + %s", (uintptr_t)left, (uintptr_t)right);
}

HANDLER(sub_overflow)(void *site, void *left, void *right) {
    on_overflow((Site *)site, "%s - %s", (uintptr_t)left, (uintptr_t)right);
}

HANDLER(mul_overflow)(void *site, void *left, void *right) {
    on_overflow((Site *)site, "%s * %s", (uintptr_t)left, (uintptr_t)right);
}

HANDLER(negate_overflow)(void *site, void *value) {
    on_overflow((Site *)site, "-(%s)", (uintptr_t)value, (uintptr_t)value);
}

HANDLER(divrem_overflow)(void *place, void *left, void *right) {
    Site *site = (Site *)place;
    if (!value_of(site->type, (uintptr_t)right)) report("division", "", site->their_line());
    stops_at_overflow = true;  // This one stops a judge's processor in a whole program too.
    on_overflow(site, "%s / %s", (uintptr_t)left, (uintptr_t)right);
}

HANDLER(out_of_bounds)(void *place, void *index) {
    static char said[200];
    Site *site = (Site *)place;
    snprintf(said, sizeof said, "%s;%s", Decimal(value_of(site->index_type, (uintptr_t)index)).text, site->type->name);
    report("index", said, site->their_line());
}

HANDLER(missing_return)(void *site) { report("return", "", ((Site *)site)->their_line()); }

#ifdef DPV_WATCHES_MEMORY
extern "C" const char *__asan_get_report_description();

extern "C" void __asan_on_error() {
    const char *error = __asan_get_report_description();
    bool is_too_much = strstr(error, "size-too-big") || strstr(error, "out-of-memory");
    report(is_too_much ? "memory" : "misuse", error);
}
#endif

extern "C" void dpv_fail(const char *said, unsigned line) { report("exception", said, line); }

const char *dpv_next() {
    if (runs_once) {
        fseek(stdin, 0, SEEK_END);
        size_t length = ftell(stdin);
        rewind(stdin);
        read_request(stdin, length);
        return request;
    }
    set_alarm(0);
    if (!next_request()) _Exit(0);
    set_alarm(atof(getenv("DPV_SECONDS")));
    return request;
}

void dpv_answer(const char *text) {
    set_alarm(0);
    fflush(stdout);
    reply("returned", text);
    if (runs_once) finish(), _Exit(0);
}

void dpv_misfit(int argument, const char *rest) {
    char details[240];
    snprintf(details, sizeof details, "%d;%.200s", argument, rest);
    reply("misfit", details);
    _Exit(REPLIED);
}
