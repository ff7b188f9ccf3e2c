import pytest

from visualizer.base.messages import InputError
from visualizer.formats.page import Example, is_page, read_page
from visualizer.languages.arguments import cases_in

HTML = """<h1>9002. Ferry Tolls</h1>
<p>A ferry calls at <code>n</code> piers. <code>trips[i] = [from<sub>i</sub>, to<sub>i</sub>]</code> is a
trip. Return the tolls in <b>any order</b>.</p>
<p><strong>Example 1:</strong></p>
<pre><strong>Input:</strong> n = 3, trips = [[0,1],
  [1,2]]
<strong>Output:</strong> [4,5]
<strong>Explanation:</strong> Each trip pays once.</pre>
<p><strong>Input:</strong> <span>n = 2, trips = []</span></p><p><strong>Output:</strong> <span>[]</span></p>
<p><strong>Constraints:</strong></p>
<ul><li><code>2 &lt;= n &lt;= 10<sup>4</sup></code></li>
<li><code>0 &lt;= from<sub>i</sub> &lt; to<sub>i</sub>
  &lt;= 2<sup>31</sup> - 1</code></li></ul>
<p><strong>Follow up:</strong> Try it with less memory.</p>"""
COPIED = """9002. Ferry Tolls
A ferry calls at n piers. trips[i] = [fromi, toi] is a
trip. Return the tolls in any order.

Example 1:

Input: n = 3, trips = [[0,1],
  [1,2]]
Output: [4,5]
Explanation: Each trip pays once.
Example 2:

Input: n = 2, trips = []
Output: []

Constraints:

2 <= n <= 104
0 <= fromi < toi <= 231 - 1

Accepted
1,234"""
MARKDOWN = """# 9002. Ferry Tolls
`trips[i] = [from_i, to_i]` 是一次航行。按 **任意顺序** 返回答案。

**示例 1：**
```
输入：n = 3, trips = [[0,1],
  [1,2]]
输出：[4,5]
```
**输入：** n = 2, trips = []
**输出：** []

**提示：**
- `2 <= n <= 10^4`
- $0 \\le from_i < to_i \\le 2^{31} - 1$
"""


@pytest.mark.parametrize("text", [HTML, COPIED, MARKDOWN], ids=["html", "copied", "markdown"])
def test_every_form_of_a_page_reads_alike(text):
    page = read_page(text)
    assert is_page(text)
    assert (page.number, page.title) == ("9002", "Ferry Tolls")
    assert [tuple(one) for one in page.examples] == [
        ("n = 3, trips = [[0,1],\n  [1,2]]", "[4,5]"),
        ("n = 2, trips = []", "[]"),
    ]
    assert page.rule_lines == (
        "trips[i] == [from[i], to[i]]",
        "2 <= n <= 10^4",
        "0 <= from[i] < to[i] <= 2^31 - 1",
    )
    assert (page.any_order, page.several_answers, page.tolerance) == (True, False, None)


def katex(formula):
    return (
        '<var><span class="katex"><span class="katex-mathml"><math><semantics><mrow><mi>?</mi></mrow>'
        f'<annotation encoding="application/x-tex">{formula}</annotation></semantics></math></span>'
        '<span class="katex-html"><span>??</span></span></span></var>'
    )


RENDERED = (
    "<h3>制約</h3><ul><li>" + katex(r"1 \leq w_i \leq 10^{9}") + "</li></ul><h3>入力</h3><pre>"
    + "\n".join(map(katex, ["N", r"w_1\ v_1", r"\vdots", r"w_N\ v_N"]))
    + "</pre><h3>出力</h3><p>誤差が " + katex("10^{-6}") + " 以下なら正解。"
    "答えが複数あれば、どれでもよい。</p>"
    '<h3>入力例 1<span class="btn btn-copy">Copy</span></h3><pre>1\n2 3\n</pre>'
    "<h3>出力例 1</h3><pre>1.5\n</pre><p>一つだけ選びます。</p>"
)  # fmt: skip
LOW = " \n{}\n\u200b\n ".format
RENDERED_AND_COPIED = (
    f"Constraints\n1≤w{LOW('i')}≤10 \n9\n \nInput\nIt comes in this form:\n\nN\n"
    f"w{LOW(1)} \nv{LOW(1)}\n⋮\nw{LOW('N')} \nv{LOW('N')}\n"
    "Output\nAn error of \n10 \n−6\n  is fine. If several ratios are best, any will do.\n"
    "Sample Input 1\nCopy\n1\n2 3\nSample Output 1\nCopy\n1.5\nTake item \n1 alone.\n"
)


@pytest.mark.parametrize("text", [RENDERED, RENDERED_AND_COPIED], ids=["html", "copied"])
def test_a_page_about_standard_input(text):
    page = read_page(text)
    assert page.rule_lines == (
        "input: N; N lines of w v",
        "1 <= w[i] <= 10^9".replace(" ", " " * (text is RENDERED)),
    )
    assert page.examples == (Example("1\n2 3", "1.5"),)
    assert (page.tolerance, page.several_answers) == (1e-6, True)


@pytest.mark.parametrize(
    ("picture", "lines"),
    [
        ("N K\nh_1 h_2 \\ldots h_N", ["input: N K; h[N]"]),
        ("N\nx_1 y_1\n:\nx_{N - 1} y_{N - 1}", ["input: N; N - 1 lines of x y"]),
        ("N\na_{1,1} ... a_{1,N}\n:\na_{N,1} ... a_{N,N}", ["input: N; N lines of a[N]"]),
        ("H W\nc_{1,1}...c_{1,W}\n:\nc_{H,1}...c_{H,W}", ["input: H W; H lines of c", "c[i].length == W"]),
        ("N\np_2 ... p_N", ["input: N / p[2] ... p[N]"]),
    ],
)
def test_input_formats(picture, lines):
    assert [*read_page(f"## Input\n```\n{picture}\n```\n## Sample Input 1\n1").rule_lines] == lines


def test_a_size_that_only_the_statement_names():
    page = read_page("Take an m x n board.\nInput: board = [[1]]\nOutput: 1\nConstraints:\n1 <= m, n <= 9")
    assert page.rule_lines[:2] == ("m == board.length", "n == board[i].length")


def test_a_page_with_superscripts_means_its_numbers():
    assert read_page("Constraints:\nn <= 104\nm <= 10^4").rule_lines == ("n <= 104", "m <= 10^4")


@pytest.mark.parametrize(
    ("text", "words"),
    [("é" * (2**19 + 1), "1 MiB"), ("Constraints:\n" + "n <= 1\n" * 201, "200"), ("Input: 1\n" * 101, "100")],
    ids=["bytes", "rules", "examples"],
)
def test_limits(text, words):
    with pytest.raises(InputError, match=words):
        read_page(text)


def test_a_test_case_box_is_split_into_cases():
    assert not is_page("[1,2]\n3\n[4]\n5")
    assert [one.input for one in cases_in("[1,2]\n3\n[4]\n5", 2)] == ["[1,2]\n3", "[4]\n5"]
    assert [one.input for one in cases_in("a =\n[1]\na =\n[2]", 0)] == ["a = [1]", "a = [2]"]
    with pytest.raises(InputError, match="3 values"):
        cases_in("[1,2]\n3\n[4]", 2)


@pytest.mark.parametrize(("noun", "more"), [("tree", ("edges is a tree",)), ("graph", ())])
def test_a_rows_length_and_a_tree_come_from_the_statement(noun, more):
    page = read_page(
        f"A {noun} has n towns, and edges[i] = [a, b] is a road.\nExample 1:\n"
        "Input: n = 2, edges = [[0,1]]\nOutput: 1\nConstraints:\nedges.length == n - 1\n"
    )
    assert page.rule_lines == ("edges[i].length == 2", "edges.length == n - 1", *more)
