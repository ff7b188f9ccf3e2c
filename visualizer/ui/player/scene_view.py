"""A scene's panels and its tree, each on a card. Panels of one shape share a zoom, a scroll and a hover."""

from collections.abc import Callable, Sequence
from functools import reduce
from html import escape

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QSizePolicy, QWidget

from visualizer.render.arcs import draw_links
from visualizer.render.legend import LegendLayout
from visualizer.scene.model import Link, Panel, Scene
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import GAP, Card, IconButton, button, column, holding, label, row, set_kind
from visualizer.ui.player.camera import ZOOM_STEP, Camera
from visualizer.ui.player.card_places import CardPlace, arrange, is_low
from visualizer.ui.player.legend_view import LegendView
from visualizer.ui.player.panel_view import PanelView
from visualizer.ui.player.tree_card import TreeCard
from visualizer.ui.theme.appearance import look, tr, words

_LOWEST_WITH_A_CAPTION = 300  # a row of cards
_NARROWEST_ASIDE = 140
_LOWEST_VIEW, _LOWEST_STRIP = 120, 38
_NARROWEST_BESIDE_A_TREE, _NARROWEST_WITH_A_ZOOM = 700, 260
_MOST_ASKED_WITH_A_TREE = 420  # of the window's height


def _panels_share(scene: Scene, above: bool = False) -> int:
    """Of the room, in hundredths. The tree has the rest."""
    if scene.tree and scene.panels and all(panel.rows is None for panel in scene.panels) and above:
        return 25
    return (0, 40, 40, 55)[min(len(scene.panels), 3)] if scene.tree else 100


class PanelCard(Card):
    def __init__(self, view: PanelView) -> None:
        super().__init__()
        self.view = view
        self.title, self.caption = label(kind="title"), label(kind="muted", wrap=True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.aside = label(kind="muted", wrap=True)  # the caption, where it has no line of its own
        self.aside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.aside.setIndent(GAP)
        self.aside.hide()
        self.header_row, self.footer_row = row(self.title, self.aside, spacing=4), row()
        self.header_row.setStretch(0, 1)
        self.header, self.footer = holding(self.header_row), holding(self.footer_row)
        self.parts = column(self.header, self.caption, view, self.footer, spacing=2)
        self.fill(self.parts, vertical=8)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_panel(self, panel: Panel) -> None:
        self.title.setText(words(panel.title))
        set_kind(self.title, "wrong-title" if panel.wrong else "title")
        self.caption.setText(words(self.view.caption_of(panel)))
        self.view.show_panel(panel)

    def put_caption_aside(self, room: int) -> None:
        """In as many lines as the header has. `room` is shared with the title, and may be none."""
        metrics, title = self.aside.fontMetrics(), self.title.sizeHint().width()
        room, text = room - title - 2 * GAP, self.caption.text()
        fits = bool(text) and room >= _NARROWEST_ASIDE
        while (
            fits
            and len(text) > 2
            and (
                metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text).height()
                > self.header.maximumHeight()
            )
        ):
            text = text[:-2].rstrip() + "…"
        self.aside.setText(text if fits else "")
        self.aside.setVisible(fits)
        policy = QSizePolicy.Policy
        self.title.setSizePolicy(policy.Fixed if fits else policy.Ignored, policy.Preferred)
        self.header_row.setStretch(0, int(not fits))
        self.header_row.setStretch(1, 1)


def _keep_strips_legible(
    cards: Sequence[PanelCard], strips: Sequence[QMarginsF | None], places: Sequence[CardPlace], height: int
) -> None:
    """A low table's title and rulers can fill its share of the height, so its cells get theirs first."""
    frames, shares = {}, {}  # by row
    for card, strip, place in zip(cards, strips, places, strict=True):
        margins = card.view.margins
        frames[place.row] = card.header.maximumHeight() + 3 * GAP + margins.top() + margins.bottom()
        shares[place.row] = 3 if strip is None else 1
    cells = min(_LOWEST_STRIP, (height - sum(frames.values())) / sum(shares.values()))
    for card, strip in zip(cards, strips, strict=True):
        if strip is not None and cells > 0:
            card.view.setMinimumHeight(round(strip.top() + strip.bottom() + cells))


@guarded
class LinksView(QWidget):
    """A clear sheet over the cards, for the arrows between them."""

    def __init__(self, parent: QWidget, cards: Sequence[PanelCard]) -> None:
        super().__init__(parent)
        self._cards, self._time = cards, 1.0
        self._links: Sequence[Link] = ()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_links(self, links: Sequence[Link], time: float = 1.0) -> None:
        if links or self._links:
            self._links, self._time = links, time
            self.setVisible(bool(links))
            self.raise_()
            self.update()

    def differs_from(self, links: Sequence[Link], time: float) -> bool:
        return (links, time) != (self._links, self._time)

    def paintEvent(self, event: QPaintEvent) -> None:
        cards = [card for card in self._cards if not card.isHidden()]
        panels = [(self._origin(card.view), card.view.ink) for card in cards if card.view.ink]
        texts = [
            QRectF(
                part.fontMetrics().boundingRect(
                    part.rect(), part.alignment() | Qt.TextFlag.TextWordWrap, part.text()
                )
            ).translated(self._origin(part))
            for card in cards
            for part in (card.title, card.caption)
            if part.isVisible()
        ]
        if len(panels) == len(cards):
            with QPainter(self) as painter:
                draw_links(painter, look(), self._links, panels, texts, self._time)

    def _origin(self, widget: QWidget) -> QPointF:
        return self.mapFromGlobal(widget.mapToGlobal(QPointF()))


@guarded
class SceneView(QWidget):
    cell_chosen = Signal(int, object)  # the panel's place in the scene, and the cell
    call_chosen = Signal(int)  # of the scene's tree

    def __init__(self, first_view: Callable[[Camera], PanelView] = PanelView, *, bare: bool = False) -> None:
        """A `bare` one gives the tables the room of the buttons, the legend and the captions."""
        super().__init__()
        self._bare = bare
        self.camera = Camera(self)  # of the main panel, and of any with its shape
        self._cameras: dict[tuple[int, int], Camera] = {}  # of the others
        self.scene: Scene | None = None
        self.cards: list[PanelCard] = []
        self.captions_left_out: list[str] = []  # of a bare one: those that no title has room for
        self._links = LinksView(self, self.cards)
        self.camera.changed.connect(self._links.update)
        self.legend = LegendView()
        self._zoom = holding(
            row(
                IconButton("minus", tr("Zoom out"), lambda: self._zoom_by(1 / ZOOM_STEP)),
                IconButton("plus", tr("Zoom in"), lambda: self._zoom_by(ZOOM_STEP)),
                button(tr("Fit"), self._fit),
                spacing=4,
            )
        )
        self.tree_card = TreeCard(bare=bare)
        self.tree_card.view.call_chosen.connect(self.call_chosen)
        self._places = QGridLayout()
        self._halves = row(self._places, self.tree_card, spacing=GAP)
        self._halves.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._halves)
        self.tree_card.hide()
        self._places.setContentsMargins(0, 0, 0, 0)
        self._places.setSpacing(GAP)
        for view in (first_view(self.camera), *(PanelView(self.camera) for _ in range(2))):
            self._add_card(view)
        self._placed: object = None
        self._place_cards([CardPlace(0, index) for index in range(3)], 1, 1)
        self.cards[1].header_row.addWidget(self._zoom)
        self.setMinimumWidth(400)
        self.cards[2].hide()
        self._laid_out: object = None

    def show_scene(self, scene: Scene) -> None:
        earlier, self.scene = self.scene, scene
        self._show_tree(scene)
        self.captions_left_out = []
        if not scene.panels:
            return
        shape = scene.panels[scene.main_place].shape
        if earlier and earlier.panels and earlier.panels[earlier.main_place].shape != shape:
            self.camera.hover(None)
            self.camera.fit()
        while len(self.cards) < len(scene.panels):
            self._add_card(PanelView(self.camera))
        for card, panel in zip(self.cards, scene.panels, strict=False):
            card.view.look_through(self.camera if panel.shape == shape else self._camera_for(panel.shape))
            card.show_panel(panel)
        self._line_up(self.cards[: len(scene.panels)])
        self._lay_out()
        if self._bare:
            self._caption_in_titles(scene)
        self._links.show_links(scene.links)
        if scene.focus and earlier and scene.focus != earlier.focus:
            self.main_view.reveal(scene.focus)

    def show_frame(self, frame: Scene | None, time: float) -> None:
        """Paints a moment of a step in place of the scene, until it is given None."""
        panels: Sequence[Panel] = frame.panels if frame else ()
        for place, card in enumerate(self.cards):
            card.view.show_frame(panels[place] if place < len(panels) else None, time)
        self.tree_card.view.show_frame(frame.tree if frame else None)
        if (scene := frame or self.scene) and self._links.differs_from(scene.links, time):
            self._links.show_links(scene.links, time)

    def zoom_handlers(self) -> dict[str, Callable[[], object]]:
        return {"zoom_in": self.zoom_in, "zoom_out": self.zoom_out, "fit": self.fit}

    def zoom_in(self) -> None:
        (self.tree_card.view.zoom_by if self._tree_leads else self._zoom_by)(ZOOM_STEP)

    def zoom_out(self) -> None:
        (self.tree_card.view.zoom_by if self._tree_leads else self._zoom_by)(1 / ZOOM_STEP)

    def fit(self) -> None:
        (self.tree_card.view.fit if self._tree_leads else self._fit)()

    def minimumSizeHint(self) -> QSize:
        """A tree shares the room that there is, and never makes the window taller."""
        size = super().minimumSizeHint()
        return (
            size.boundedTo(QSize(size.width(), _MOST_ASKED_WITH_A_TREE))
            if self.scene and self.scene.tree
            else size
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._links.resize(self.size())
        self._lay_out()

    @property
    def main_view(self) -> PanelView:
        return self.cards[self.scene.main_place if self.scene else 1].view

    @property
    def _tree_leads(self) -> bool:
        """Whether the menu's zoom is for the tree: it is alone, or has the keyboard."""
        return bool(
            self.scene and self.scene.tree and (not self.scene.panels or self.tree_card.view.hasFocus())
        )

    def _line_up(self, cards: Sequence[PanelCard]) -> None:
        """Grids of one shape get cells of one size, whatever their rulers need."""
        alike = [card.view for card in cards if card.view.camera is self.camera]
        widest = reduce(QMarginsF.__or__, (view.own_margins for view in alike), QMarginsF())
        for card in cards:
            card.view.least_margins = widest if card.view in alike else QMarginsF()

    def _caption_in_titles(self, scene: Scene) -> None:
        self._halves.activate()
        for card, panel in zip(self.cards, scene.panels, strict=False):
            title, caption, room = card.title.text(), card.caption.text(), card.width() - 3 * GAP
            metrics = card.title.fontMetrics()
            if caption and not panel.is_input:
                if metrics.horizontalAdvance(both := f"{title} · {caption}") <= room:
                    title = both
                elif caption not in self.captions_left_out:
                    self.captions_left_out.append(caption)
            card.title.setText(metrics.elidedText(title, Qt.TextElideMode.ElideRight, room))

    def _show_tree(self, scene: Scene) -> None:
        share = _panels_share(scene, self.width() < _NARROWEST_BESIDE_A_TREE)
        if share != self._halves.stretch(0) or self.tree_card.isHidden() == bool(scene.tree):
            self._halves.setStretch(0, share)
            self._halves.setStretch(1, 100 - share)
            self.tree_card.setVisible(scene.tree is not None)
        if not scene.panels:
            self._laid_out = None
            self._links.show_links(())
            for card in self.cards:
                card.hide()
        if scene.tree:
            self.tree_card.show_tree(scene.tree)

    def _add_card(self, view: PanelView) -> None:
        self.cards.append(PanelCard(view))
        view.cell_chosen.connect(self._pass_on)
        view.crossed.connect(self._cross)

    def _camera_for(self, shape: tuple[int, int]) -> Camera:
        if shape not in self._cameras:
            self._cameras[shape] = Camera(self)
            self._cameras[shape].changed.connect(self._links.update)
        return self._cameras[shape]

    def _fit(self) -> None:
        for camera in (self.camera, *self._cameras.values()):
            camera.fit()

    def _zoom_by(self, factor: float) -> None:
        """About the step's cell, if it is in sight."""
        viewport, focus = self.main_view.viewport, self.scene.focus if self.scene else None
        anchor = viewport.rect(focus).center() if focus else viewport.area.center()
        self.camera.zoom(
            viewport, factor, anchor if viewport.area.contains(anchor) else viewport.area.center()
        )

    def _pass_on(self, cell: object) -> None:
        index = next(index for index, card in enumerate(self.cards) if card.view is self.sender())
        self.cell_chosen.emit(index, cell)

    def _cross(self, side: int) -> None:
        """Takes the cursor on into a table of the same shape beside its own, such as another slice."""
        views = [card.view for card in self.cards if card.isVisible()]
        index = next(index for index, view in enumerate(views) if view is self.sender())
        if not 0 <= index + side < len(views):
            return
        left, entered = views[index], views[index + side]
        is_level = self.cards[index].y() == self.cards[index + side].y()
        are_tables = all(view.panel and not view.panel.is_input for view in (left, entered))
        if is_level and are_tables and left.shape == entered.shape:
            entered.move_cursor((left.cursor_cell[0], 0 if side > 0 else entered.shape[1] - 1))
            entered.setFocus(Qt.FocusReason.TabFocusReason)
            entered.camera.reveal(entered.viewport, entered.cursor_cell)

    def _place_zoom(self, places: Sequence[CardPlace], main: int, room: int) -> None:
        """By the main title. Where it would cut that short, in an empty footer next to the legend's."""
        home, spare = self.cards[main].header_row, self.cards[main - 1].footer_row
        is_tight = self.cards[main].title.sizeHint().width() + self._zoom.sizeHint().width() > room
        is_beside = main > 0 and places[main - 1] == places[main]._replace(column=places[main].column - 1)
        is_free = spare.count() == (spare.indexOf(self._zoom) >= 0)
        if is_tight and is_beside and is_free:
            home = spare
        if home.indexOf(self._zoom) < 0:
            home.addWidget(self._zoom, 0, Qt.AlignmentFlag.AlignRight)

    def _place_cards(self, places: Sequence[CardPlace], main: int, with_legend: int) -> None:
        if (places, main, with_legend) == self._placed:
            return
        self._placed = places, main, with_legend
        for card in self.cards:
            self._places.removeWidget(card)
        for card, place in zip(self.cards, places, strict=False):
            self._places.addWidget(card, *place)
        holder = self.cards[with_legend]
        if with_legend == main:
            holder.footer_row.addWidget(self.legend)
        else:
            holder.parts.insertWidget(holder.parts.indexOf(holder.footer), self.legend)

    def _lay_out(self) -> None:
        """Headers, captions and footers side by side get equal heights, so that the grids line up."""
        if self.scene is None or not self.scene.panels:
            return
        above = self.scene.tree is not None and self.width() < _NARROWEST_BESIDE_A_TREE
        width = self.width() if above else self.width() * _panels_share(self.scene) // 100
        panels, main = self.scene.panels, self.scene.main_place
        shown = self.cards[: len(panels)]
        forms = [
            (panel.shape, panel.rows is None, len(panel.columns.beside), panel.outside) for panel in panels
        ]
        wanted = (
            width,
            self.height(),
            look(),
            self.scene.legend,
            [(card.title.text(), card.caption.text()) for card in shown],
            main,
            forms,
            self.scene.tree is None,
        )
        if wanted == self._laid_out:
            return
        self._laid_out = wanted
        self._halves.setDirection(
            QBoxLayout.Direction.TopToBottom if above else QBoxLayout.Direction.LeftToRight
        )
        # Side by side, two cards next to a tree would be too narrow for their buttons.
        stacked = self.scene.tree is not None and len(panels) == 2 and not above
        places = [CardPlace(0, 0), CardPlace(1, 0)] if stacked else arrange(panels, width)
        rows, across = max(place.row for place in places) + 1, max(place.column for place in places) + 1
        # In a low window, tables one above the other need the captions' room for their numbers.
        terse = rows + above > 1 and self.height() < (rows + above) * _LOWEST_WITH_A_CAPTION
        strips = [
            card.view.margins if is_low(panel, panels) else None
            for card, panel in zip(shown, panels, strict=True)
        ]
        # An input that is as high as several tables has more room for the legend than they have.
        with_legend = 0 if places[0].rows > 1 and panels[0].is_input else main
        self._place_cards(places, main, with_legend)
        inner = [width * place.columns // across - 4 * GAP for place in places]
        self._place_zoom(places, main, inner[main])
        self.legend.show_entries(self.scene.legend)
        legend = round(
            max(20 if above else 38, LegendLayout(self.scene.legend, look(), inner[with_legend]).height)
        )
        self.legend.setFixedHeight(legend)
        for card in shown:
            card.caption.setMinimumHeight(0)
        needs = [card.caption.heightForWidth(width) for card, width in zip(shown, inner, strict=True)]
        two_lines = 2 * shown[main].caption.fontMetrics().lineSpacing()
        caption = max(
            [two_lines, *(need for need, strip in zip(needs, strips, strict=True) if strip is None)]
        )
        for index in range(self._places.rowCount()):
            self._places.setRowStretch(index, 0)
        for card, place, need, strip in zip(shown, places, needs, strips, strict=True):
            card.header.setFixedHeight(self._zoom.sizeHint().height())
            card.caption.setFixedHeight(caption if strip is None else max(0, need))
            card.caption.setVisible(not self._bare and (place.rows > 1 or not terse))
            card.title.setToolTip(f"<p>{escape(card.caption.text())}</p>" if terse else "")
            footed = place.row == places[main].row if with_legend == main else card is shown[0]
            card.footer.setVisible(not self._bare and (footed or (stacked and card.footer_row.count() > 0)))
            card.footer.setFixedHeight(legend if with_legend == main else 38)
            lowest = (
                _LOWEST_VIEW / (rows if above else 1)
                if strip is None
                else strip.top() + strip.bottom() + _LOWEST_STRIP
            )
            card.view.setMinimumHeight(round(lowest))
            self._places.setRowStretch(place.row, 3 if strip is None or card is shown[main] else 1)
            if self._bare:
                card.header.setFixedHeight(card.title.sizeHint().height())
                card.view.setMinimumSize(1, 1)
        if self._bare:
            self.legend.hide()
            self._zoom.hide()
            height = self.height() * _panels_share(self.scene, above) // 100 if above else self.height()
            _keep_strips_legible(shown, strips, places, height)
        else:  # In a narrow card they would cut the title. The menu and the wheel still zoom.
            whole = shown[main].title.sizeHint().width() + self._zoom.sizeHint().width()
            self._zoom.setVisible(inner[main] >= min(whole, _NARROWEST_WITH_A_ZOOM))
        for card, room in zip(shown, inner, strict=True):
            taken = self._zoom.sizeHint().width() * (card.header_row.indexOf(self._zoom) >= 0)
            card.put_caption_aside(room - taken if card.caption.isHidden() and not self._bare else 0)
        for card in self.cards:  # Last, or the window would grow to hold a card that has yet to shrink.
            card.setVisible(card in shown)
