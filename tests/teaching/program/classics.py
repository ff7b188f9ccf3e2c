"""For each folder of the gallery: small inputs, a brute force, and the greedy idea that its words state."""

from itertools import combinations, pairwise, permutations, product

from hypothesis import strategies as st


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


def densest_first(weights, values, limit):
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


def numbers(least, most, **options):
    return st.lists(st.integers(1, 7), min_size=least, max_size=most, **options)


def text(least, most):
    return st.text("abc", min_size=least, max_size=most)


COINS, WORDS = (numbers(1, 3, unique=True), st.integers(0, 11)), (text(0, 5), text(0, 5))
# The strategies for the arguments, and the brute force.
BRUTE = {
    "stairs": (
        (st.integers(0, 9),),
        lambda n: sum(sum(s) == n for k in range(n + 1) for s in product((1, 2), repeat=k)),
    ),
    "house-robber": (
        (numbers(1, 7),),
        lambda cash: max(
            sum(cash[i] for i in part)
            for part in subsequences(range(len(cash)))
            if all(j > i + 1 for i, j in pairwise(part))
        ),
    ),
    "fewest-coins": (COINS, lambda coins, amount: min(map(sum, payments(coins, amount)), default=-1)),
    "coin-ways": (COINS, lambda coins, amount: len(payments(coins, amount))),
    "knapsack": (
        (numbers(4, 4), numbers(4, 4), st.integers(0, 14)),
        lambda weights, values, limit: max(
            sum(values[i] for i in part)
            for part in subsequences(range(len(weights)))
            if sum(weights[i] for i in part) <= limit
        ),
    ),
    "common-subsequence": (WORDS, lambda a, b: max(map(len, set(subsequences(a)) & set(subsequences(b))))),
    "edit-distance": (WORDS, edits),
    "increasing-subsequence": (
        (numbers(1, 7),),
        lambda nums: max(len(part) for part in subsequences(nums) if list(part) == sorted(set(part))),
    ),
    "palindromic-subsequence": (
        (text(1, 7),),
        lambda s: max(len(part) for part in subsequences(s) if part == part[::-1]),
    ),
    "matrix-chain": ((numbers(2, 6),), lambda d: min(product_costs(d))),
    "word-break": (
        (text(0, 5), st.lists(text(1, 2), max_size=5)),
        lambda s, words: any(
            "".join(parts) == s for k in range(len(s) + 1) for parts in product(words, repeat=k)
        ),
    ),
    "travelling-salesman": (
        (st.integers(2, 5).flatmap(lambda n: st.lists(numbers(n, n), min_size=n, max_size=n)),),
        lambda d: min(length(d, tour) for tour in permutations(range(1, len(d)))),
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
