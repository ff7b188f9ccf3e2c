"""Works out the look from the preferences and the system, and keeps the application in it."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, Qt, QTranslator, Signal
from PySide6.QtGui import QGuiApplication

from visualizer.base.messages import LANGUAGES, Message
from visualizer.render.fonts import missing_font
from visualizer.render.look import Look
from visualizer.render.theme import DARK, LIGHT, THEMES
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.theme.appearance import look, set_look
from visualizer.ui.theme.style_sheet import apply_look

_QT_CATALOGUES = {"zh": "qtbase_zh_CN", "ja": "qtbase_ja"}


def system_language() -> str:
    wanted = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((language for language in wanted if language in LANGUAGES), "en")


class ThemeKeeper(QObject):
    """Call `apply_look` once the widgets are built: under a style sheet, each nesting restyles them."""

    language_changed = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._translator = QTranslator(self)
        set_look(self._wanted())
        self._translate_qt(look().language)
        preferences.changed.connect(self._follow)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow)

    def font_wanted(self) -> Message | None:
        """Why the window stays in English, if it does."""
        return None if self._language() == "en" else missing_font(self._language())

    def _language(self) -> str:
        return self._preferences.language if self._preferences.language in LANGUAGES else system_language()

    def _wanted(self) -> Look:
        preferences = self._preferences
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return Look(
            THEMES.get(preferences.theme, DARK if system_is_dark else LIGHT),
            "en" if self.font_wanted() else self._language(),
        )

    def _follow(self) -> None:
        earlier, wanted = look(), self._wanted()
        if wanted != earlier:
            apply_look(wanted)
        if wanted.language != earlier.language:
            self._translate_qt(wanted.language)
            self.language_changed.emit()

    def _translate_qt(self, language: str) -> None:
        """For the words in Qt's own dialogs."""
        QCoreApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language in _QT_CATALOGUES and self._translator.load(_QT_CATALOGUES[language], folder):
            QCoreApplication.installTranslator(self._translator)
