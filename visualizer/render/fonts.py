"""Font families by language, of which the first that is installed is used; and what to do with none."""

from PySide6.QtGui import QFontDatabase

from visualizer.base.messages import LANGUAGES, Message, msg

# Chinese and Japanese draw the same characters differently, so each has its own list.
SCRIPT_FAMILIES = {
    "en": (),
    "zh": ("Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Microsoft YaHei", "WenQuanYi Micro Hei"),
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAGothic"),
}
MONOSPACE_FAMILIES = ("DejaVu Sans Mono", "Menlo", "Consolas", "monospace")


_SYSTEMS = QFontDatabase.WritingSystem
# In English whatever the language, since without the font nothing else could be read.
_NEEDS = {
    "en": (_SYSTEMS.Latin, "English", "DejaVu Sans", "fonts-dejavu-core"),
    "zh": (_SYSTEMS.SimplifiedChinese, "Chinese", "Noto Sans CJK SC", "fonts-noto-cjk"),
    "ja": (_SYSTEMS.Japanese, "Japanese", "Noto Sans CJK JP", "fonts-noto-cjk"),
}


def missing_font(language: str) -> Message | None:
    """What to install, if no font has the language's characters."""
    system, name, family, package = _NEEDS[language]
    if QFontDatabase.families(system):
        return None
    return msg(
        "No font for {language} is installed. Install {family} ({package} on Debian and Ubuntu).",
        language=name,
        family=family,
        package=package,
    )


def language_name(language: str) -> str:
    """In the language itself, if that can be drawn."""
    return _NEEDS[language][1] if missing_font(language) else LANGUAGES[language]
