"""For each folder of the gallery: small inputs, a brute force, and the greedy idea that its words state."""

import re
from itertools import combinations, pairwise, permutations, product
from math import dist, factorial, prod


def subsequences(items):
    return [part for size in range(len(items) + 1) for part in combinations(items, size)]


def payments(coins, amount):
    counts = product(*(range(amount // coin + 1) for coin in coins))
    return [each for each in counts if sum(n * coin for n, coin in zip(each, coins, strict=True)) == amount]


def edits(a, b):
    """Every alignment: the letters that are paired cost 1 if they differ, and all others cost 1."""
    pairs = [(x, y) for x in subsequences(a) for y in subsequences(b) if len(x) == len(y)]
    return min(len(a + b) - 2 * len(x) + sum(map(str.__ne__, x, y)) for x, y in pairs)


def product_costs(d, choose=list):
    if len(d) == 2:
        return [0]
    joins = choose([(d[k - 1] * d[k] * d[k + 1], k) for k in range(1, len(d) - 1)])
    return [cost + rest for cost, k in joins for rest in product_costs(d[:k] + d[k + 1 :], choose)]


def length(d, tour):
    return sum(d[u][v] for u, v in pairwise((0, *tour, 0)))


def richest_first(cash):
    taken = set()
    for house in sorted(range(len(cash)), key=lambda house: -cash[house]):
        if not {house - 1, house + 1} & taken:
            taken.add(house)
    return sum(cash[house] for house in taken)


def largest_first(coins, amount):
    return amount and 1 + largest_first(coins, amount - max(coin for coin in coins if coin <= amount))


def densest_first(_, limit, weights, values):
    total = 0
    for w, v in sorted(zip(weights, values, strict=True), key=lambda item: item[0] / item[1]):
        if w <= limit:
            limit, total = limit - w, total + v
    return total


def next_match(a, b):
    return len(a) and (a[0] in b) + next_match(a[1:], b[b.find(a[0]) + 1 :])


def first_twin(s):
    twins = [(i, s.rindex(letter)) for i, letter in enumerate(s) if s.rindex(letter) > i]
    return 2 + first_twin(s[twins[0][0] + 1 : twins[0][1]]) if twins else min(len(s), 1)


def longest_word(s, words):
    fits = [len(word) for word in words if s.startswith(word)]
    return longest_word(s[max(fits) :], words) if fits else not s


def nearest_city(d):
    tour = [0]
    while left := set(range(len(d))) - set(tour):
        tour.append(min(left, key=d[tour[-1]].__getitem__))
    return length(d, tour[1:])


def apart(cash, neighbours):
    """The most from houses of which no two are neighbours."""
    allowed = (part for part in subsequences(range(len(cash))) if not neighbours & set(combinations(part, 2)))
    return max(sum(cash[i] for i in part) for part in allowed)


def tree_loot(root):
    houses = [at for at, cash in enumerate(root) if cash is not None]
    edges = {((at - 1) // 2, house) for house, at in enumerate(houses) if at}
    return apart([root[at] for at in houses], edges)


def walks(start, end, longest):
    """Every way from start to exactly end in strides of at most `longest`."""
    every = ((start, *stops, end) for stops in subsequences(range(start + 1, end)))
    return [walk for walk in every if all(b - a <= longest for a, b in pairwise(walk))]


def cuts(s):
    return [[s[a:b] for a, b in pairwise(walk)] for walk in walks(0, len(s), len(s))]


def stretches(items):
    return [items[a:b] for a, b in combinations(range(len(items) + 1), 2)]


def crossing(N, K, h):
    return min(sum(abs(h[a] - h[b]) for a, b in pairwise(walk)) for walk in walks(0, N - 1, K))


def packing(N, W, w, v):
    return max(sum(v[i] for i in part) for part in subsequences(range(N)) if sum(w[i] for i in part) <= W)


def trading(prices, most, rest):
    plans = (
        days for days in subsequences(range(len(prices))) if len(days) % 2 == 0 and len(days) <= 2 * most
    )
    return max(
        sum(prices[day] for day in days[1::2]) - sum(prices[day] for day in days[::2])
        for days in plans
        if all(buy > sale + rest for sale, buy in zip(days[1::2], days[2::2], strict=False))
    )


def orderings(nums, target):
    """Each multiset of numbers can be put in a multinomial number of orders."""
    return sum(factorial(sum(each)) // prod(map(factorial, each)) for each in payments(nums, target))


def largest_square(matrix):
    m, n = len(matrix), len(matrix[0])
    return max(
        side * side
        for i, j in product(range(m), range(n))
        for side in range(min(m - i, n - j) + 1)
        if not any("0" in row[j : j + side] for row in matrix[i : i + side])
    )


def longest_climb(matrix):
    height = {(i, j): h for i, row in enumerate(matrix) for j, h in enumerate(row)}
    ends, cells = set(height), 0
    while ends:
        ends = {b for a in ends for b in height if dist(a, b) == 1 and height[b] > height[a]}
        cells += 1
    return cells


def shuffles(s1, s2):
    if not s1 or not s2:
        return {s1 + s2}
    return {a[0] + rest for a, b in ((s1, s2), (s2, s1)) for rest in shuffles(a[1:], b)}


def popping(nums):
    padded = [1, *nums, 1]
    return max(
        (prod(padded[i : i + 3]) + popping(nums[:i] + nums[i + 1 :]) for i in range(len(nums))), default=0
    )


def merging(a):
    merged = ((a[i] + a[i + 1], i) for i in range(len(a) - 1))
    return min((size + merging([*a[:i], size, *a[i + 2 :]]) for size, i in merged), default=0)


def wins(stones, moves):
    return not all(wins(stones - move, moves) for move in moves if move <= stones)


def takings(a):
    """What the player to move ends with."""
    return sum(a) - min(takings(a[1:]), takings(a[:-1])) if a else 0


def mostly_heads(N, p):
    tosses = (heads for heads in subsequences(range(N)) if 2 * len(heads) > N)
    return sum(prod(float(p[i] if i in heads else 1 - p[i]) for i in range(N)) for heads in tosses)


def binary(names):
    """With two letters, strings match often enough."""
    return [f"{name} in {{'a', 'b'}}" for name in names.split()]


COINS = ("coins.length <= 3", "coins[i] <= 12", "amount <= 11")
SHORT = ("nums.length <= 7",)
# Rules that keep the input small, on top of the problem's own, and the brute force.
BRUTE = {
    "stairs": (
        ("n <= 14",),
        lambda n: sum(sum(s) == n for k in range(n + 1) for s in product((1, 2), repeat=k)),
    ),
    "paid-stairs": (
        ("cost.length <= 8",),
        lambda cost: min(sum(cost[i] for i in walk[1:-1]) for walk in walks(-1, len(cost), 2)),
    ),
    "frog": (("N <= 8",), lambda N, h: crossing(N, 2, h)),
    "leaping-frog": (("N <= 8", "K <= 8"), crossing),
    "house-robber": (SHORT, lambda nums: apart(nums, set(pairwise(range(len(nums)))))),
    "ring-robber": (SHORT, lambda nums: apart(nums, {*pairwise(range(len(nums))), (0, len(nums) - 1)})),
    "tree-robber": (("nodes(root) <= 8",), tree_loot),
    "decode-ways": (
        ("s.length <= 8",),
        lambda s: sum(set(parts) <= set(map(str, range(1, 27))) for parts in cuts(s)),
    ),
    "increasing-subsequence": (
        SHORT,
        lambda nums: max(len(part) for part in subsequences(nums) if list(part) == sorted(set(part))),
    ),
    "word-break": (
        ("s.length <= 6", "wordDict.length <= 5", "wordDict[i].length <= 3", *binary("s wordDict")),
        lambda s, wordDict: any(set(parts) <= set(wordDict) for parts in cuts(s)),
    ),
    "vacation": (
        ("N <= 5",),
        lambda N, a, b, c: max(
            sum((a, b, c)[choice][day] for day, choice in enumerate(plan))
            for plan in product(range(3), repeat=N)
            if all(x != y for x, y in pairwise(plan))
        ),
    ),
    "largest-product": (SHORT, lambda nums: max(map(prod, stretches(nums)))),
    "stock-cooldown": (("prices.length <= 8",), lambda prices: trading(prices, len(prices), 1)),
    "stock-trades": (("prices.length <= 8", "k <= 4"), lambda k, prices: trading(prices, k, 0)),
    "fewest-coins": (COINS, lambda coins, amount: min(map(sum, payments(coins, amount)), default=-1)),
    "perfect-squares": (("n <= 24",), lambda n: min(map(sum, payments([1, 4, 9, 16], n)))),
    "coin-ways": (COINS, lambda amount, coins: len(payments(coins, amount))),
    "ordered-sums": (("nums.length <= 3", "nums[i] <= 12", "target <= 11"), orderings),
    "knapsack": (("N <= 6", "W <= 14"), packing),
    "heavy-knapsack": (("N <= 6", "v[i] <= 20"), packing),
    "equal-halves": (
        (*SHORT, "nums[i] <= 9"),
        lambda nums: any(2 * sum(part) == sum(nums) for part in subsequences(nums)),
    ),
    "target-sum": (
        (*SHORT, "nums[i] <= 4", "-9 <= target <= 9"),
        lambda nums, target: list(map(sum, product(*((x, -x) for x in nums)))).count(target),
    ),
    "triangle": (
        ("triangle.length <= 6",),
        lambda triangle: min(
            sum(row[sum(turns[:i])] for i, row in enumerate(triangle))
            for turns in product((0, 1), repeat=len(triangle) - 1)
        ),
    ),
    "largest-square": (("m <= 5", "n <= 5"), largest_square),
    "increasing-path": (("m <= 4", "n <= 4"), longest_climb),
    "common-subsequence": (
        ("text1.length <= 5", "text2.length <= 5"),
        lambda text1, text2: max(map(len, set(subsequences(text1)) & set(subsequences(text2)))),
    ),
    "edit-distance": (("word1.length <= 5", "word2.length <= 5"), lambda word1, word2: edits(word1, word2)),
    "distinct-subsequences": (
        ("s.length <= 8", "t.length <= 3", *binary("s t")),
        lambda s, t: subsequences(s).count(tuple(t)),
    ),
    "interleaving": (
        ("s1.length <= 3", "s2.length <= 3", "s3.length == s1.length + s2.length", *binary("s1 s2 s3")),
        lambda s1, s2, s3: s3 in shuffles(s1, s2),
    ),
    "pattern-matching": (("s.length <= 5", "p.length <= 6"), lambda s, p: bool(re.fullmatch(p, s))),
    "palindromic-substrings": (
        ("s.length <= 8",),
        lambda s: sum(part == part[::-1] for part in stretches(s)),
    ),
    "palindromic-subsequence": (
        ("s.length <= 7",),
        lambda s: max(len(part) for part in subsequences(s) if part == part[::-1]),
    ),
    "matrix-chain": (("d.length <= 6",), lambda d: min(product_costs(d))),
    "slimes": (("N <= 6",), lambda N, a: merging(a)),
    "balloons": (("nums.length <= 5",), popping),
    "stones": (("N <= 4", "K <= 12"), lambda N, K, a: "First" if wins(K, a) else "Second"),
    "deque": (("N <= 8",), lambda N, a: 2 * takings(a) - sum(a)),
    "coin-tosses": (("N <= 7",), mostly_heads),
    "independent-set": (
        ("N <= 8",),
        lambda N, x, y: sum(
            not any(a in black and b in black for a, b in zip(x, y, strict=True))
            for black in subsequences(range(1, N + 1))
        ),
    ),
    "matching": (
        ("N <= 5",),
        lambda N, a: sum(all(a[i][j] for i, j in enumerate(jobs)) for jobs in permutations(range(N))),
    ),
    "travelling-salesman": (
        ("n <= 5",),
        lambda d: min(length(d, tour) for tour in permutations(range(1, len(d)))),
    ),
    "digit-ones": (("n <= 3000",), lambda n: "".join(map(str, range(n + 1))).count("1")),
    "digit-sum": (
        ("K <= 2000", "D <= 20"),
        lambda K, D: sum(sum(map(int, str(x))) % D == 0 for x in range(1, int(K) + 1)),
    ),
}
GREEDY = {
    "house-robber": richest_first,
    "fewest-coins": largest_first,
    "knapsack": densest_first,
    "common-subsequence": next_match,
    "edit-distance": lambda a, b: sum(map(str.__ne__, a, b)) + abs(len(a) - len(b)),
    "increasing-subsequence": lambda nums: len({max(nums[: i + 1]) for i in range(len(nums))}),
    "palindromic-subsequence": first_twin,
    "matrix-chain": lambda d: product_costs(d, lambda joins: [min(joins)])[0],
    "word-break": longest_word,
    "travelling-salesman": nearest_city,
}
