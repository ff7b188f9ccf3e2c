// Stands in for freopen. The author's files are not here, so a program keeps the Input and the Output.
#include <stdio.h>

inline FILE *dpv_freopen(const char *path, const char *mode, FILE *stream) {
    return stream == stdin || stream == stdout ? stream : freopen(path, mode, stream);
}

namespace std {
using ::dpv_freopen;
}
