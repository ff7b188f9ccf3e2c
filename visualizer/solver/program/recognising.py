"""Which language a program is in."""

import re
from typing import Literal, TypeAlias

Language: TypeAlias = Literal["python", "cpp", "java"]

SUFFIXES: dict[str, Language] = {".py": "python", ".cpp": "cpp", ".cc": "cpp", ".cxx": "cpp", ".java": "java"}

_REMARKS = re.compile(
    r'"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|/\*[\s\S]*?\*/|"[^"\n]*"|//.*|#(?!\s*include\s*<).*'
)
# On a tie, the first wins.
_SIGNS: dict[Language, tuple[str, ...]] = {
    "python": (
        r"^[^\S\n]*def\s+\w+\s*\(",
        r"^[^\S\n]*class\s+\w+(\(.*\))?:\s*$",
        r"^[^\S\n]*(for|while|if|elif)\b.*:\s*$",
        r"^[^\S\n]*(from\s+[\w.]+\s+import\b|import\s+[\w., ]+$)",
        r"\b(input|range|len)\(",
    ),
    "cpp": (
        r"#\s*include\b",
        r"\busing\s+namespace\b|\bstd::",
        r"\b(public|private)\s*:",
        r"\b(vector|pair|array)\s*<",
        r"\bint\s+main\s*\(",
        r"\b(cin|cout|scanf|auto|memset|long\s+long|INT_MAX)\b",
        r"\b(int|long)\s+\w+\[\w+\]",
        r"^[^\S\n]*(int|long|void)\s+\w+\s*\([^\[\n]*\)\s*\{",
    ),
    "java": (
        r"\bimport\s+(static\s+)?java",
        r"\b(public|private)\s+[\w<>\[\] ]+[({]",
        r"\b\w+\s*\[\]\s*(\[\]\s*)?\w+\s*[=,;)]",
        r"\b(System|Math|Arrays|Integer)\.\w",
        r"\b(List<String>|String\b|boolean\b)",
        r"=\s*new\s+\w+\s*\[[^\]\n]*\]\s*\[",
        r"\.length\b(?!\()",
        r"<\s*(Integer|Long|Boolean|Character)\b",
        r"\[\]\s*\w+\s*=\s*new\b|<>\(",
    ),
}


def language_of(source: str, suffix: str = "") -> Language:
    """Tells the language by a file's suffix or, for pasted code, by which has the most signs in it.

    `vector<int>` and `public:` are two signs of C++. Strings and comments do not count, and the code need not
    compile. A bare `int f(int m, int n) { ... }` is taken for C++, though it is Java too.
    """
    if known := SUFFIXES.get(suffix.lower()):
        return known
    code = _REMARKS.sub("", source.replace("\r", "\n"))
    if not re.search(r"[;{#]", code):  # Python may have a variable `cout`.
        return "python"
    return max(_SIGNS, key=lambda one: sum(bool(re.search(sign, code, re.MULTILINE)) for sign in _SIGNS[one]))
