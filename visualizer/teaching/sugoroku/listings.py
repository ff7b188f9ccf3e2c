"""Each method as the judge takes it: it reads standard input, and prints the chance as a residue."""

from visualizer.solver.sugoroku.game import PRIME, Game
from visualizer.solver.trace import Kind
from visualizer.teaching.explanation import Line
from visualizer.teaching.listing import TOO_LARGE, CodeListing

_MOST_TRACED_ROLLS = 1_000_000
_BASE, _PUSH, _PULL = (frozenset({kind}) for kind in (Kind.BASE, Kind.PUSH, Kind.PULL))
_START = (
    Line(f"MOD = {PRIME}"),
    Line("N, A, B, P, Q = map(int, input().split())"),
    Line("faces = P, Q"),
    Line("inv = [pow(f, MOD-2, MOD) for f in faces]"),
    Line(""),
    Line("def after(turn, i, j, roll):"),
    Line("  if turn == 0:"),
    Line("    return min(i + roll, N), j"),
    Line("  return i, min(j + roll, N)"),
    Line(""),
    Line("# dp[0]: first to move; dp[1]: second"),
    Line("dp = [[[0] * (N+1) for _ in range(N+1)]"),
    Line("   for _ in range(2)]"),
)
_LOOPS = {
    "forward": (
        Line("dp[0][A][B] = 1", _BASE),
        Line("for i in range(A, N):"),
        Line("  for j in range(B, N):"),
        Line("    for t in 0, 1:"),
        Line("      share = dp[t][i][j] * inv[t] % MOD", _PUSH),
        Line("      for roll in range(1, faces[t] + 1):", _PUSH),
        Line("        x, y = after(t, i, j, roll)", _PUSH),
        Line("        total = dp[1-t][x][y] + share", _PUSH),
        Line("        dp[1-t][x][y] = total % MOD", _PUSH),
        Line("print(sum(dp[1][N]) % MOD)"),
    ),
    "backward": (
        Line("for j in range(1, N):", _BASE),
        Line("  dp[1][N][j] = 1  # and 0 where j is N", _BASE),
        Line("for i in reversed(range(1, N)):"),
        Line("  for j in reversed(range(1, N)):"),
        Line("    for t in 1, 0:"),
        Line("      wins = 0", _PULL),
        Line("      for roll in range(1, faces[t] + 1):", _PULL),
        Line("        x, y = after(t, i, j, roll)", _PULL),
        Line("        wins += dp[1-t][x][y]", _PULL),
        Line("      dp[t][i][j] = wins * inv[t] % MOD", _PULL),
        Line("print(dp[0][A][B])"),
    ),
}


def listing(game: Game, method: str) -> CodeListing:
    lines = (*_START, *_LOOPS[method])
    if game.n**2 * (game.p + game.q) > _MOST_TRACED_ROLLS:
        return CodeListing(lines, caveat=TOO_LARGE)
    return CodeListing(lines, lambda: " ".join(map(str, game.plain())))
