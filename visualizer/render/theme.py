"""Colours, as #rrggbb. One colour has one meaning, on the screen, in charts and in exports."""

from dataclasses import dataclass
from functools import cached_property

from visualizer.scene.model import RAMP_LENGTH, Role, Shade

ON_A_WALL = "#ffffff"  # A wall is dark in either theme.


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    card: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selected: str  # behind a pressed button or a selected range
    current: str  # amber
    current_fill: str
    read: str  # blue
    chosen: str  # green
    wrong: str  # red
    wrong_fill: str
    call: str
    first_player: str
    second_player: str
    empty: str
    plain: str
    no_path: str
    wall: str
    wall_hatch: str
    value_ramp: tuple[str, str]
    gain_ramp: tuple[str, str]
    loss_ramp: tuple[str, str]
    path_ramp: tuple[str, str]

    def colour_of(self, role: Role) -> str:
        return self._role_colours[role]

    @cached_property
    def _role_colours(self) -> dict[Role, str]:
        return {
            Role.CURRENT: self.current,
            Role.READ: self.read,
            Role.TESTED: self.muted,
            Role.READER: self.call,
            Role.CHOSEN: self.chosen,
            Role.PATH: self.chosen,
            Role.WRONG: self.wrong,
            Role.OPEN_CALL: self.call,
            Role.SURVIVES: self.read,
            Role.CHANGED: self.call,
            Role.GHOST: self.muted,
            Role.TOKEN: self.current,
            Role.DISCARDED: self.muted,
            Role.OVERFLOW: self.wrong,
            Role.UNSET: self.wrong,
            Role.WRAPPED: self.call,
        }

    def badge_colour(self, role: Role) -> str:
        """For small text on a shaded cell, which needs more contrast than a ring does."""
        return blend(self.colour_of(role), self.text, 0.4)

    @cached_property
    def shades(self) -> dict[int, str]:
        """The colour of every shade that a cell can have."""
        colours: dict[int, str] = {
            Shade.EMPTY: self.empty,
            Shade.INITIAL: self.empty,
            Shade.WALL: self.wall,
            Shade.NO_PATH: self.no_path,
            Shade.PLAIN: self.plain,
            Shade.ABSENT: self.card,
        }
        for start, ends in (
            (Shade.VALUE, self.value_ramp),
            (Shade.GAIN, self.gain_ramp),
            (Shade.LOSS, self.loss_ramp),
            (Shade.PATH, self.path_ramp),
        ):
            colours |= {
                start + level: blend(*ends, level / (RAMP_LENGTH - 1)) for level in range(RAMP_LENGTH)
            }
        return colours


def blend(first: str, second: str, amount: float) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in channels).hex()


LIGHT = Theme(
    name="light",
    window="#f3f4f8",
    card="#ffffff",
    border="#d9dde6",
    text="#1b2230",
    muted="#4f586b",
    accent="#3a4ed5",
    on_accent="#ffffff",
    selected="#e5e8fd",
    current="#a86000",
    current_fill="#fff1d6",
    read="#2563d0",
    chosen="#08694a",
    wrong="#c0262d",
    wrong_fill="#fdecec",
    call="#8436c4",
    first_player="#2563d0",
    second_player="#b85a0c",
    empty="#fcfcfe",
    plain="#f3f5f9",
    no_path="#dfe2e9",
    wall="#565f73",
    wall_hatch="#7d8598",
    value_ramp=("#e6e9fc", "#c5cdf7"),
    gain_ramp=("#e9f5ef", "#b4e0cd"),
    loss_ramp=("#fbeeed", "#f2c9c6"),
    path_ramp=("#e3f4ec", "#aedfc9"),
)

DARK = Theme(
    name="dark",
    window="#14171f",
    card="#1e222d",
    border="#394052",
    text="#eceff6",
    muted="#b9c1d3",
    accent="#97a5ff",
    on_accent="#11141c",
    selected="#2d3559",
    current="#ffb648",
    current_fill="#4a3817",
    read="#7db2ff",
    chosen="#62e0b0",
    wrong="#ff928c",
    wrong_fill="#422226",
    call="#d3a0ff",
    first_player="#7db2ff",
    second_player="#ffa25c",
    empty="#191c26",
    plain="#2a2f3d",
    no_path="#363b48",
    wall="#687188",
    wall_hatch="#454c5e",
    value_ramp=("#2a304e", "#39448a"),
    gain_ramp=("#233633", "#1f5442"),
    loss_ramp=("#382a30", "#693339"),
    path_ramp=("#213a34", "#1c5642"),
)

THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
