"""The ways in which pages word each kind of rule, in English, Chinese and Japanese.

Each is a regular expression for a whole sentence, without its full stop and its preamble. There are no
spaces next to Chinese or Japanese characters. The group `x` is what the sentence is about.
"""

PREAMBLE = (
    r"^(?:it(?: is|'s) guaranteed,?(?: that)?|you (?:may|can) assume(?: that)?|we guarantee that"
    r"|(?:the )?(?:given )?(?:inputs?|test ?cases|tests) (?:is|are) (?:generated|given|chosen)"
    r"(?: in)?(?: such| so)?(?: a way)?(?: that)?) "
    r"|^(?:题目|给定的?|生成的?|所有)?(?:输入|测试用例|测试数据|数据)?(?:数据)?(?:保证|满足|确保)[,:]?"
)
NOUNS = ("grid", "matrix", "array", "string", "board", "input")

_NAME = r"[a-z]\w*(?:\[[^\[\]]{1,12}\])*(?:\.length)?".replace(r"\w", "[a-z0-9_]")
_ONE = rf"(?:{_NAME}|[(\[]{_NAME}(?:, ?{_NAME})+[)\]])"
_X = rf"(?P<x>{_ONE}(?:(?:,? and (?:the )?|, ?|和|与|と){_ONE})*)"
_THE = r"(?:(?:both|all|each|every)(?: of)? )?(?:the )?(?:given |input )?(?:(?:string|array|list|matrix)s? )?"
_MEMBERS = (
    r"(?:values?|integers?|elements?|numbers?|strings?|words?|characters?|letters?|entries|entry"
    r"|pairs?|points?|cells?)"
)
_INSIDE = (
    rf"(?P<inside>(?:all|each|every)?(?: of)? ?(?:the )?{_MEMBERS} (?:of|in) (?:the )?(?:array |string )?)"
)
_ZH = r"(?:所有的?|每个)?(?:字符串|数组|矩阵|列表)?"
_ZH_MEMBERS = r"(?:中|里|内)?的?(?:所有的?|每一?个|全部)?(?:值|整数|元素|数字|数|字符串|单词|字符|字母)"
_IS = r"(?:is|are|will be|must be)(?: guaranteed to be)?(?: all| both| always)?"
_SUM = r"[-\w^*+ ./()]+?".replace(r"\w", "a-z0-9_")
_SMALL = r"(?:\d{1,2}|one|two|three|four|five|six|[一两三四五六])"
_VALUE = r"""(?P<value>'[^']'|"[^"]"|-?\d+)"""

RELATIONS = {
    "<=": r"(?:(?:is|are|will be|be) )?(?:at most|less than or equal to|not? (?:more|greater|larger) than|<=)"
    r"|(?:does not|doesn't|do not|will not|won't|not|never) exceeds?|不会?超过|不大于|小于或?等于"
    r"|至多[为是有]?|最多[为是有]?",
    "<": r"(?:(?:is|are|will be|be) )?(?:strictly )?(?:less|smaller) than|小于",
    ">=": r"(?:(?:is|are|will be|be) )?(?:at least|greater than or equal to)|不[小少]于|大于或?等于"
    r"|至少(?:[为是有]|包含|存在)?",
    "==": r"(?:(?:is|are) )?(?:exactly|equal to)|equals?|is|恰好[有为]?|等于|为|是",
}
_RELATION = "(?P<relation>" + "|".join(RELATIONS.values()) + ")"
_RANGE = rf"\[(?P<low>{_SUM}), ?(?P<high>{_SUM})\]"
_BOUNDS = (
    rf" ?{_RELATION} ?(?P<bound>{_SUM})",
    rf" (?:{_IS} |lies? )?(?:in|within) the (?:inclusive )?range(?: of)? {_RANGE}",
    rf" {_IS}(?: an integer| integers)? between (?P<low>{_SUM}) and (?P<high>{_SUM}),?(?: \(?inclusive\)?)?",
    rf"(?:都|均)?(?:在|的?(?:取值)?范围[是为在])(?:范围|区间)?{_RANGE}(?:的?范围)?(?:内|之间|之内|中)?",
    rf"は(?P<low>{_SUM})以上(?P<high>{_SUM})以下(?:の整数)?(?:である)?",
)


def _bounded(*subjects: str) -> list[str]:
    return [subject + bounds for subject in subjects for bounds in _BOUNDS]


INTEGERS = [
    r"all (?:the )?(?:input |given )?(?:values|numbers|inputs?)(?: in(?: the)? input)? (?:are|is) "
    r"(?:an )?integers?",
    rf"{_X} (?:is an integer|are(?: all)? integers)",
    r"(?:入力|与えられる)(?:される|中の|の)?(?:値|数値|数|入力)?は,?(?:すべて|全て)?整数(?:である|です|値)?",
    rf"{_X}(?:は(?:すべて|全て|いずれも)?|[都均]?[是为](?:一个)?)整数(?:である|です)?",
    r"(?:所有的?)?输入(?:的|中的)?(?:所有)?(?:值|数值?)?[都均]?[是为]整数",
]
_CONDITION = r"(?P<condition>[-a-z0-9_ <>=!,.+]+)"
CONDITIONAL = [
    rf"(?P<rule>.+?),? (?:for(?: all| each| every| any)?|where|if|when) {_CONDITION}",
    rf"(?P<rule>.+?) ?\({_CONDITION}\)",
    rf"(?:for(?: all| each| every| any)?|if) {_CONDITION}, (?P<rule>.+)",
    rf"(?:当|对于?(?:所有的?)?)?{_CONDITION}(?:时|ならば|のとき|,都有|都有),?(?P<rule>.+)",
]
RUN = [
    r"(?P<before>[^\[\]]*[<>]=? ?)?(?P<x>[a-z]\w*)\[[01]\] ?(?P<sign>[<>]=?) ?"
    r"(?:(?P=x)\[[12]\] ?(?P=sign) ?)?"
    r"\.\.\. ?(?P=sign) ?(?P=x)\[[^\]]+\](?P<after> ?[<>].*)?"
]
JOINT = r"\. |,? and | && |; |,?并?且|和|かつ|。(?=.)"
PERMISSION = [
    r"(?:the graph|there) (?:may|can|might) (?:contain|have|be) "
    r"(?:multiple|duplicate|repeated|parallel) edges"
    r"(?: between (?:two|the same(?: pair of)?) nodes)?",
    r"there (?:may|can) be two \w+ with the same \w+",
    r"(?:图中)?(?:两个节点之间)?可能(?:有|存在|包含)(?:多条|重复?的?)(?:边|路径)",
]
NO_LEADING_ZERO = [
    rf"{_X} (?:(?:does|do) not (?:contain|have)(?: any)?|(?:has|have|contains?) no) leading zero(?:e?s)?",
    rf"{_X}中?(?:不包?含|没有)(?:任何)?前导[零0]",
]
DISTINCT_IN_RANGE = [
    rf"(?P<x>[a-z]\w*) (?:contains|consists of) (?:distinct|unique) {_MEMBERS} {span}"
    for span in (rf"in the range {_RANGE}", rf"from (?P<low>{_SUM}) to (?P<high>{_SUM})")
]
ONE_OF_EACH = [
    r"there is (?:only|exactly) one of each character (?P<values>(?:'.',? (?:and )?)+)in (?P<x>\w+)"
]
NAMING = [
    r"(?P<rule>\w+\[i\] ==? \[[\w\[\], ]+\])"
    r"(?: (?:denotes|represents|indicates) an? (?:directed |undirected )?edge"
    r" (?:from|between) \w+\[i\] (?:to|and) \w+\[i\]|表示一条从\w+\[i\]到\w+\[i\]的有向边)"
]
PARITY = [
    rf"{_THE}{_X} {_IS} (?:an )?(?P<parity>even|odd)(?: integers?| numbers?)?",
    rf"{_X}(?:[都均]?[是为](?:一个)?|は)(?P<parity>偶|奇)数(?:である)?",
]
MULTIPLE = [
    rf"{_X} {_IS} (?:divisible by|(?:a )?multiples? of) (?P<bound>\w+)",
    rf"{_X}[是は](?P<bound>\w+?)[的の]倍数",
]
DECIMALS = [
    rf"(?P<x>{_NAME}) (?:is a real number (?:and has|with)|has|is given with)(?: at most| exactly)? "
    rf"(?P<count>{_SMALL})"
    r" (?:decimal places|digits after the decimal point)",
    rf"(?P<x>{_NAME})は(?:実数であり,?)?小数第(?P<count>\d)位まで(?:与えられる)?",
]
_CONSISTS = (
    r"(?:only |will |will only |can only )?(?:consists?|contains?|(?:is|are) (?:made up|composed)|has|have)"
)
_OPTIONS = r"(?P<options>.+?)"
ALPHABET = [
    rf"{_THE}{_X} {_CONSISTS} {_OPTIONS}",
    rf"{_THE}{_X} {_IS} (?:an? )?strings?(?: of length (?P<length>{_SUM}))?,? "
    rf"(?:consisting|that consists?|containing) {_OPTIONS}",
    rf"(?:{_INSIDE}|{_THE}){_X} (?:{_IS}|can be|(?:is )?in) {_OPTIONS}",
    rf"{_ZH}{_X}(?:中|里)?[都均]?[只仅]?能?(?:包含|含有|包括|含){_OPTIONS}",
    rf"{_ZH}{_X}(?:中的所有字符串)?[都均]?[只仅]?是?[由有]{_OPTIONS}(?:组成|构成)的?(?:字符串)?",
    rf"{_ZH}{_X}(?:{_ZH_MEMBERS}|的值)?[都均]?(?:只能|只可能|仅)?(?:[是为]|不是|要么是?)(?:一个)?{_OPTIONS}",
    rf"{_X}は{_OPTIONS}からなる(?:長さ(?P<length>{_SUM})の)?(?:文字列)?(?:である)?",
    rf"{_X}は(?:長さ(?P<length>{_SUM})の,?)?{_OPTIONS}(?:からなる文字列)?(?:である)?",
]
MERE_PRESENCE = r"^(?!.*(?:only|[只仅])).*(?:contain|\bha(?:s|ve)\b|含|包括)"
DISTINCT_AMONG_OPTIONS = r"\b(?:distinct|unique) |,?且?互不相同的?"
STRING = [
    rf"{_X} {_IS} (?:an? )?strings? of length (?P<length>{_SUM})",
    rf"{_X}は長さ(?P<length>{_SUM})の文字列(?:である)?",
    rf"{_X} {_IS} (?:an? )?binary (?:string|array|matrix)s?",
    rf"{_X}是一?个?二进制(?:字符串|数组|矩阵)",
]
_UNIQUE = r"(?:pairwise |mutually )?(?:unique|distinct|different)"
_ZH_UNIQUE = r"[都均]?是?(?:互不相同|各不相同|两两不同|互不相等|不相同|不同|唯一|独一无二|互异|不重复)的?"
DISTINCT = [
    rf"{_INSIDE}{_X} {_IS} {_UNIQUE}",
    rf"{_THE}(?:(?:{_MEMBERS}|squares|[a-z]+s of [a-z]+(?= \()) )?{_X}"
    rf"(?: {_MEMBERS}| locations| positions)? {_IS} {_UNIQUE}",
    rf"all (?:the )?(?:given )?{_MEMBERS} {_IS} {_UNIQUE}",
    rf"{_X} (?P<inside>contains|consists of|has)(?: a list of| only)? (?:{_UNIQUE}|no duplicate) {_MEMBERS}",
    rf"{_X} (?P<inside>does not contain|has no|contains no)(?: any)? duplicates?(?: {_MEMBERS})?",
    rf"there (?:are|is) no duplicates?(?: {_MEMBERS})? (?P<inside>in) {_X}",
    rf"{_ZH}{_X}(?P<inside>{_ZH_MEMBERS}){_ZH_UNIQUE}",
    rf"(?:所有的?(?:[^\x00-\x7f]{{0,6}}对)?|每一对)?{_X}{_ZH_UNIQUE}",
    rf"{_X}(?P<inside>包含一个数字互不相同的整数列表|中?(?:没有|不含|不包含|无)重复的?(?:元素|值|数字))",
    rf"(?:ペア|マス|組)?{_X}は(?:すべて|全て|互いに)?相?異なる",
]
_ORDER = r"(?P<order>(?:strictly )?(?:non-?)?(?:in|de)creasing|(?:strictly )?(?:a|de)scending)"
SORTED = [
    rf"{_THE}{_X} {_IS} (?:sorted )?(?:in (?:an? )?)?{_ORDER}(?: order)?",
    rf"{_THE}{_X} {_IS} sorted",
    rf"{_ZH}{_X}已?(?:按照?|是一个|是|以)?(?P<order>(?:严格)?非?(?:递增|递减|升序|降序))的?(?:顺序)?"
    r"(?:排列|排序|数组)?的?",
]
_A_PERMUTATION = rf"{_X} {_IS} (?:a )?permutations? of (?:all )?(?:the )?(?:integers |numbers )?"
PERMUTATION = [
    rf"{_A_PERMUTATION}[\[(]?(?P<low>[01]), ?(?:[12], ?)*\.\.\.,? ?(?P<high>{_SUM})[\])]?",
    rf"{_X}(?: is a permutation|是一?个?排列)",
    rf"{_A_PERMUTATION}(?:from )?(?P<low>[01]) (?:to|through) (?P<high>{_SUM})",
    rf"{_A_PERMUTATION}(?:(?:in|from) (?:the range )?)?{_RANGE}",
    rf"{_X}[是は][\[(]?(?P<low>[01])(?:, ?(?:[12], ?)*\.\.\.,? ?|到|から)(?P<high>{_SUM})[\])]?[的の]"
    r"(?:一个)?(?:排列|順列)(?:である)?",
]
_GRAPH = (
    r"(?:the )?(?:given |input )?"
    r"(?:(?:input|graph|edges)(?= )|(?:graph (?:represented by |formed by )?)?(?P<x>[a-z]\w*))"
)
_ZH_GRAPH = (
    r"(?:题目|给定的?|与えられる)?(?:输入的?)?(?:先修课程)?(?:图|グラフ)?(?P<x>[a-z][a-z0-9_]*)?(?:保证)?"
)
_FORMS = r"(?:is|are|represents?|forms?|describes?)(?: guaranteed to (?:be|form))?"
GRAPH = [
    rf"{_GRAPH} {_FORMS} an? (?:valid |undirected )*(?P<tree>tree)",
    r"if the edges were (?:bi-?directional|undirected), the graph would be a (?P<tree>tree)",
    rf"{_GRAPH} {_FORMS} (?:an? )?(?P<acyclic>directed acyclic graph|DAG|acyclic)",
    rf"{_GRAPH} (?:does not (?:contain|have)(?: any)?|(?:has|contains|is guaranteed to have) no) "
    r"(?:directed )?(?P<acyclic>cycles?)",
    r"there (?:are|is) no (?:directed )?(?P<acyclic>cycles?)(?: in the(?: given)? graph)?",
    r"you can (?P<connected>reach) (?:any|every) (\w+) from (?:any|every) other \2",
    r"every \w+ is (?P<tree>reachable) from \w+ 0(?: once all the \w+ are built)?",
    rf"{_GRAPH} is (?:guaranteed to be )?(?:(?P<simple>simple)(?: and |$))?(?P<connected>connected)?",
    r"there is (?:at least one|a) (?P<connected>path) between (?:any|every) (?:two|pair of) \w+",
    r"\w+ (?P<root>[01]) is the direct or indirect \w+ of (?:every|all)(?: other)? \w+",
    rf"{_ZH_GRAPH}(?:表示的是|表示|是|为|构成|形成|は)了?(?:一[棵个颗])?(?:有效|合法|符合题面要求)?的?"
    r"(?P<tree>树|木)(?:である)?",
    r"如果边是双向边,可以得到一棵(?P<tree>树)",
    rf"{_ZH_GRAPH}(?:是一?个?|は)?(?P<acyclic>有向无环图|DAG|无环|没有环|有向閉路を含まない)",
    rf"{_ZH_GRAPH}[是は](?P<simple>単純(?:かつ|で)?)?(?P<connected>连通的?|連結)?(?:である)?",
    r"从任意(\w{2})出发,你?能够?(?P<connected>到达)其他任意\1",
    r"任意两个节点之间至少存在一条(?P<connected>路径)",
    r"员工(?P<root>[01])是所有员工的直接或间接上司",
]
NO_REPEATED_EDGE = [
    r"(?:there (?:are|is) |the (?:given )?graph (?:has|contains) )?no "
    r"(?:duplicated?|repeated|multiple|parallel) edges"
    r"(?: (?:or|and|and no) self[- ]loops)?",
    r"there (?:are|is) no self[- ]loops (?:or|and|and no) (?:duplicated?|repeated|multiple|parallel) edges",
    r"each pair of \w+ (?:may have|has) at most one (?:direct )?\w+",
    r"there is at most one \w+ (?:between|connecting) (?:any|each|every) (?:two|pair of) \w+",
    r"(?:图中)?(?:不存在|没有)重复?的?边|任意两个\w{2}之间[至最]多(?:存在|有)一条[边路]",
]
NO_LOOP = [
    r"(?:there are no|the graph (?:does not contain|has no)) self[- ](?:loops|edges)"
    r"|(?:图中)?(?:不存在|没有|不含有?)自环"
]
NODE_COUNT = _bounded(
    r"the (?:total )?number of (?:the )?nodes(?: in the(?: given)?(?: binary)? tree)?",
    r"(?:给定的?)?(?:二叉)?树[中的上]*[节结]点的?总?(?:数目|数量|个数|数)",
)
NODE_VALUE = [r"(?P<before>.*?)\bnode\.val(?:ue)?(?P<after>(?:(?!node\.val).)*)"]
_ANSWER = r"(?:the )?(?:final )?(?:answers?|results?|output)(?: (?:is|are) guaranteed to| will(?: always)?)?"
ANSWER_FITS = [
    rf"{_ANSWER} fits? (?:in|into|inside|within|on) (?:an? )?(?:signed )?(?P<bits>32|64)[- ]bits? "
    r"(?:signed )?integers?"
    r"(?: \(i\.e\.,? it is less than 2\^31\))?",
    r"(?:答案|结果)(?:保证|一定)?(?:是一个|在|符合|适合)(?P<bits>32|64)[-位](?:bit)?"
    r"(?:[带有]符号)?整数(?:范围)?(?:以?内)?(?:,即小于2\^31)?",
]
RUN_PRODUCT = [
    rf"the product of (?:any|every|each) subarray of {_X}(?: is guaranteed to| will)? fits? in an? "
    r"(?P<bits>32|64)[- ]bit integer",
    rf"{_X}的任[何意]子数组的乘积都?(?:保证)?是一个(?P<bits>32|64)-?位整数",
]
ANSWER_BOUND = [
    one + r"(?: for the given \w+(?: and \w+)?)?"
    for one in _bounded(_ANSWER, "(?:对于[^,]+,其?)?(?:答案|结果)")
]
TOLERANCE = [
    r"answers? (?:will be accepted as correct if they are )?within 10\^?-"
    r"(?P<digits>\d\d?) of the \w+ (?:answer|value)"
    r"(?: will be (?:accepted|considered correct)(?: as correct)?)?",
    r"(?:如果)?答案与\w{2}答案的?误差在10\^?-(?P<digits>\d\d?)[以之]?内,?则?将?被视为正确(?:答案)?",
]
SUM = _bounded(
    rf"(?:the )?(?:total )?sum of (?:all )?(?:the )?(?:{_MEMBERS} (?:of|in) )?(?:the )?(?P<x>{_NAME})",
    rf"(?P<x>{_NAME})(?:{_ZH_MEMBERS})?(?:之|的总?|の総)和",
)
LENGTH = _bounded(rf"(?:the )?lengths? of {_THE}{_X}", rf"{_X}(?:的长度|の長さ)")
_AMOUNT = rf"{_RELATION} ?(?P<bound>{_SMALL})"
COUNT = [
    rf"there (?:is|are) {_AMOUNT} {_VALUE}(?:'?s)? in (?:the )?(?P<x>{_NAME})",
    rf"(?P<x>{_NAME}) (?:contains|has) {_AMOUNT} {_VALUE}(?:'?s)?",
    rf"(?P<x>{_NAME})中?{_AMOUNT}个{_VALUE}",
    *_bounded(
        rf"the number of {_VALUE}(?:'?s)? in (?:the )?(?P<x>{_NAME})",
        rf"(?:网格|矩阵|(?P<x>{_NAME}))中{_VALUE}的(?:个数|数量)",
    ),
]
EXACT_COUNTS = [
    rf"(?P<x>{_NAME})(?: consists of exactly |由恰好)(?P<count1>{_SMALL})[ 个](?P<value1>'.')"
    r"(?: characters)?(?: and |字符和)"
    rf"(?P<count2>{_SMALL})[ 个](?P<value2>'.')(?: characters|字符组成)?"
]
REPEATS = [
    r"(?:the frequency of each element is in the range |每个元素的频率在)\[1, ?(?P<high>\d+)\](?:范围内)?"
]
LONGEST_RUN = [
    r"(?:there cannot be more than |不能有超过)(?P<bound>\d\d?)(?: consecutive |个连续的)'(?P<value>.)'"
]
PRECEDED = [
    r"for (?:each|every) \w+ of (?:the character )?'(?P<value>.)', there "
    r"(?:will be|is) a \w+ valid character(?: to match)?",
    r"每次出现字符'?(?P<value>.)'?时,前面都匹配到有效的字符",
]
SPELLED = [
    r"(?P<x>\w+) (?:could|can) always be spelled (?:by \w+ing|from|with) (?P<source>\w+)",
    r"(?:字符串)?(?P<x>[a-z]+)一定可以由(?:字符串)?(?P<source>[a-z]+)\w{0,2}拼出",
]
FREE_SQUARES = [
    r"(?:squares |cells |マス)?\((?P<row1>\w+), ?(?P<column1>\w+)\)(?: and |および|と|, ?)(?:マス)?"
    r"\((?P<row2>\w+), ?(?P<column2>\w+)\)(?: are empty(?: squares| cells)?|は空マスである)"
]
BOUNDED = _bounded(rf"(?:{_INSIDE}|{_THE}){_X}")
