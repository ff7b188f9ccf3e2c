"""Java's side of `rewriting.dialect`. Its hooks are those of resources/recorder/Hooks.java and Sight.java."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from visualizer.languages.java.structs import Structs
from visualizer.languages.java.types import BIG_ARITHMETIC, BIG_NUMBERS, Types, base, is_scalar
from visualizer.languages.rewriting.dialect import (
    Assignment,
    Call,
    Declarator,
    Each,
    Field,
    Function,
    Subscript,
)
from visualizer.languages.rewriting.expressions import Operation, Traced, binary_shape
from visualizer.languages.rewriting.rewriter import Rewriter
from visualizer.languages.rewriting.syntax import bare, child, is_literal, operands, shown, spliced
from visualizer.languages.trees import descendants, field_text, text_of
from visualizer.tracing.schema import Form, SiteKind

RESULTS = {"+": "SUM", "-": "DIFFERENCE", "*": "PRODUCT"}
_PRINTERS = ("print", "println", "printf", "write")
_LEFT_ALONE = ("switch_label", "modifiers", "explicit_constructor_invocation", "annotation_type_declaration")
_UNTYPED = ("lambda_expression", "method_reference", "array_initializer", "null_literal", "switch_expression")


def see(sight: str, site: int | str, value: str) -> str:
    return f"dpv.Hooks.see(dpv.Sight.{sight},{site},{value})"


def tell(sight: str, site: int, value: str = "null", then: int = 0) -> str:
    """Its value is the site `then`."""
    return f"dpv.Hooks.tell(dpv.Sight.{sight},{site},{value},{then})"


def is_statement(node: Node) -> bool:
    """Whether an expression is a whole statement, so that another can follow it."""
    statement = node.parent
    if not statement or statement.type != "expression_statement":
        return False
    return not (statement.parent and statement.parent.type == "switch_rule")


class JavaHooks(Rewriter):
    BLOCKS = ("block", "constructor_body", "switch_block_statement_group")
    PURE = frozenset({"abs", "pow", "sqrt", "floorMod", "floorDiv", "ceil", "floor", "round", "bitCount"})

    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self._structs = Structs(root)
        self.types = Types(root, lambda name: found.name if (found := self.at.variables.get(name)) else None)

    def as_subscript(self, node: Node) -> Subscript | None:
        if node.type == "array_access":
            return Subscript(child(node, "array"), child(node, "index"))
        call = self.as_call(node)
        if not (call and call.owner and len(call.arguments) == 1 and self.can_note(call.arguments[0])):
            return None
        is_letter = call.name == "charAt" and self.types.of(call.owner).startswith("String")
        if is_letter or (call.name == "get" and self.types.kind(call.owner)):
            return Subscript(call.owner, call.arguments[0], (f".{call.name}(", ")"))
        return None

    def as_call(self, node: Node) -> Call | None:
        if node.type != "method_invocation":
            return None
        arguments = operands(child(node, "arguments"))
        return Call(field_text(node, "name"), node.child_by_field_name("object"), arguments)

    def as_field(self, node: Node) -> Field | None:
        return (
            Field(child(node, "object"), field_text(node, "field")) if node.type == "field_access" else None
        )

    def place_of_field(self, node: Node) -> int | None:
        return self._structs.places.get(node)

    def as_function(self, node: Node) -> Function | None:
        kinds = ("method_declaration", "constructor_declaration", "lambda_expression")
        body = node.child_by_field_name("body") if node.type in kinds else None
        if not body or body.type not in self.BLOCKS:
            return None
        returns = "void" if node.type == "constructor_declaration" else field_text(node, "type")
        name = field_text(node, "name") or "lambda"
        return Function(
            name, _parameters(node), body, " ".join(returns.split()) + field_text(node, "dimensions")
        )

    def as_declaration(self, node: Node) -> Sequence[Declarator] | None:
        if node.type not in ("local_variable_declaration", "field_declaration"):
            return None
        return [
            Declarator(each, child(each, "name"), each.child_by_field_name("value"))
            for each in node.children_by_field_name("declarator")
        ]

    def as_each(self, node: Node) -> Each | None:
        is_each = node.type == "enhanced_for_statement"
        return Each([child(node, "name")], child(node, "value")) if is_each else None

    def lambda_parameters(self, node: Node) -> Sequence[Node] | None:
        return _parameters(node) if node.type == "lambda_expression" else None

    def is_output(self, node: Node) -> bool:
        call = self.as_call(node)
        if not (call and call.arguments and is_statement(node)) or self.is_own(call):
            return False
        # An answer that is built up to be printed at the end is known by what was appended.
        if call.name == "append":
            return not all(map(is_literal, call.arguments)) or bool(call.owner and self.as_call(call.owner))
        given = self.as_call(first := call.arguments[0])
        text = given.owner if given and given.owner and given.name == "toString" else first
        is_built = self.types.of(text) in ("StringBuilder", "StringBuffer")
        return call.name in _PRINTERS and text_of(call.owner) != "System.err" and not is_built

    def is_own(self, call: Call) -> bool:
        """A program's own `max` or `add` is not Math's, nor a list's."""
        if call.name not in self.functions or not call.owner:
            return call.name in self.functions
        name = base(self.types.of(call.owner)) or text_of(call.owner)
        return name in self.types.classes or name in ("this", "super")

    def is_left_alone(self, node: Node) -> bool:
        return node.type in _LEFT_ALONE

    def can_note(self, node: Node) -> bool:
        """The type of a stream's `collect` may depend on where it goes, as a lambda's does."""
        return bare(node).type not in _UNTYPED and field_text(bare(node), "name") != "collect"

    def passing(self, node: Node) -> str:
        if node.type == "catch_clause":
            body = child(node, "body")
            return spliced(node, {body: self.braced(body, tell("CAUGHT", 0) + ";")})
        if node.type == "class_body" and (node in self._structs.bodies or self.types.is_unchanging(node)):
            return "{static final int dpv$value=0;" + super().passing(node)[1:]
        return super().passing(node)

    def is_operator(self, node: Node) -> bool:
        return self._is_big_arithmetic(node) or super().is_operator(node)

    def _is_big_arithmetic(self, node: Node) -> bool:
        call = self.as_call(node)
        if not (call and call.owner and call.name in BIG_ARITHMETIC and len(call.arguments) == 1):
            return False
        return self.types.of(call.owner) in BIG_NUMBERS

    def operation(self, node: Node) -> Operation:
        if (call := self.as_call(node)) and call.owner and self._is_big_arithmetic(node):
            sign = BIG_ARITHMETIC[call.name]  # With numbers put in, 3 + 2 reads better than 3.add(2).
            shape = binary_shape(sign.replace("mod", "%"))
            return [call.owner, *call.arguments], ["", f" {sign} ", ""], *shape[1:]
        return super().operation(node)

    def traced(self, node: Node) -> Traced:
        if self._must_stay_constant(node):
            return text_of(node), self.site(SiteKind.FORMULA, node, shape=(shown(bare(node)), None))
        return self._array_of_items(node) or super().traced(node)

    def _array_of_items(self, node: Node) -> Traced | None:
        """Each item of `dp = new long[] {dp[1], dp[0] + dp[1]}` may be a write."""
        listed, spelt = node.child_by_field_name("value"), ""
        holders = "variable_declarator", "assignment_expression", "return_statement"
        if not node.parent or node.parent.type not in holders:
            return None  # One that is queued is a pair of values, and no row.
        if node.type == "array_creation_expression":
            spelt = self.types.of(node)
        elif node.type == "array_initializer" and node.parent.type == "variable_declarator":
            listed, spelt = node, self.types.of(child(node.parent, "name"))
        if (
            not listed
            or spelt not in ("int[]", "long[]", "double[]", "boolean[]")
            or self._are_constant(listed)
        ):
            return None
        if node.parent.type == "return_statement":
            return self._returned_tuple(node, operands(listed))
        site, texts = self.listing(node, operands(listed))
        return see("BUILT", site, f"new {spelt}" * (listed == node) + spliced(node, texts)), site

    def _returned_tuple(self, node: Node, items: Sequence[Node]) -> Traced:
        """`return new int[] {take, skip}` is one value, though each item has its own arithmetic."""
        texts, parts = zip(*map(self.stored_value, items), strict=True)
        site = self.site(SiteKind.VALUE, node, parts=list(parts), text=shown(node), form=Form.LIST)
        return self.logged(site, spliced(node, dict(zip(items, texts, strict=True))), node)

    def _are_constant(self, listed: Node) -> bool:
        return all(map(self.is_constant, operands(listed)))

    def _must_stay_constant(self, node: Node) -> bool:
        """A hook would keep `final int B = A + 1` from labelling a case, and `byte b = A` from compiling.

        It would also turn `found ? letter : A` from a char into an int.
        """
        parent = node.parent
        if parent and parent.type in ("variable_declarator", "assignment_expression"):
            matters = _is_final(parent) or self._is_narrow(operands(parent)[0])
        elif parent and parent.type == "ternary_expression":
            matters = any(map(self._is_narrow, operands(parent)[1:]))
        else:
            return False
        has_names = matters and any(each.type == "identifier" for each in descendants(node))
        return has_names and self.is_constant(node)

    def _is_narrow(self, node: Node) -> bool:
        is_letter = bare(node).type == "character_literal" or field_text(bare(node), "name") == "charAt"
        return is_letter or self.types.of(node) in ("byte", "short", "char", "Byte", "Short", "Character")

    def is_constant(self, node: Node, depth: int = 0) -> bool:
        if node.type in ("identifier", "field_access"):
            declarators = [name.parent for name in self.types.declarations(node) if name.parent]
            values = [each.child_by_field_name("value") if _is_final(each) else None for each in declarators]
            if not values:
                return field_text(node, "field").isupper()  # Integer.MAX_VALUE
            return depth < 8 and all(value and self.is_constant(value, depth + 1) for value in values)
        if node.type.endswith(("_literal", "_type")) or node.type in ("true", "false"):
            return True
        operators = ("binary", "unary", "cast", "ternary", "parenthesized")
        return node.type.startswith(operators) and all(
            self.is_constant(each, depth) for each in operands(node)
        )

    def logged(self, site: int, text: str, node: Node) -> Traced:
        if self.sites[site].kind == SiteKind.OUTPUT:
            return f"{text};{tell('NOTE', site)}", site
        return super().logged(site, text, node)

    def note(self, site: int, value: str) -> str:
        return see("NOTE", site, value)

    def test(self, site: int, condition: str, node: Node) -> str:
        # What `a && (x = f()) > 0` assigns, or `a instanceof B b` declares, is lost to a call round it.
        kinds = {each.type for each in descendants(node)}
        decides = "instanceof_expression" in kinds or (
            "assignment_expression" in kinds and kinds & {"&&", "||"}
        )
        return condition if decides else self.note(site, condition)

    def read(self, site: int, container: str, key: str, node: Node) -> str:
        subscript, is_row = self.as_subscript(node), self.sites[site].kind == SiteKind.ROW
        assert subscript
        opening, closing = subscript.brackets
        if opening == ".charAt(" and self.at.testing:  # A condition has no use for a string's letters.
            return f"{container}{opening}{key}{closing}"
        cell = f"{see('SOURCE', site, container)}{opening}{see('KEY', site, key)}{closing}"
        return see("ROW" if is_row else "READ", site, cell)

    def read_field(self, site: int, cell: str, node: Node, sight: str = "FIELD") -> str:
        placed = see("PLACE", str(self.place_of_field(node)), cell)
        return f"{see(sight, site, placed)}.{field_text(node, 'field')}"

    def whole(self, site: int, container: str) -> str:
        return see("SPAN", site, container)

    def choose(self, site: int, options: Sequence[str], node: Node) -> str:
        given = ",".join(see("OPERAND", 0, each) for each in options)
        return see("CHOSE", site, f"{self.callee(node)}({given})")

    def operate(self, overflow: int, left: str, sign: str, right: str) -> str:
        return see(RESULTS[sign], overflow, f"{see('OPERAND', 0, left)}{sign}{see('OPERAND', 0, right)}")

    def write(self, assignment: Assignment, container: str, key: str) -> str:
        site, old = assignment.site, assignment.old
        cell = f"{see('TARGET', site, container)}[{see('FETCHED' if old else 'KEY', old or site, key)}]"
        if assignment.old_field:
            cell = self.read_field(
                assignment.old_field, cell, bare(operands(assignment.node)[0]), "OLD_FIELD"
            )
        elif self.sites[site].field:
            cell += "." + self.sites[site].field
        return see("WROTE", site, _assigned(assignment, cell, assignment.overflow))

    def bind(self, assignment: Assignment, variable: str) -> str:
        site, old, node = assignment.site, assignment.old, assignment.node
        if not old:
            return self.note(site, f"{variable}={assignment.value}")
        if assignment.overflow and assignment.value:
            return self.note(
                site, _assigned(assignment, variable, tell("OLD", old, variable, assignment.overflow))
            )
        sight = "NOTE"
        if node.type == "update_expression" and node.children[0].is_named:
            if is_statement(node):
                return see(sight, tell("NOTE", old, variable, site), assignment.sign + variable)
            sight = "RAISED" if assignment.sign == "++" else "LOWERED"
        return see(sight, tell("NOTE", old, variable, site), _assigned(assignment, variable, 0))

    def declare(self, node: Node, declarators: Sequence[tuple[Declarator, str, int]]) -> str:
        """`int a = 1, b = a;` becomes two declarations, so that a is logged before b reads it."""
        heading = " ".join(shown(each) for each in operands(node) if each.type != "variable_declarator")
        is_field, words = node.type == "field_declaration", heading.split()
        pieces, end = [], node.start_point[0]
        for declarator, text, site in declarators:
            logging = tell("NOTE", site, text_of(declarator.name)) + ";"
            if not declarator.value or (is_field and "final" in words and is_scalar(words[-1])):
                logging = ""
            elif is_field:
                logging = f"{'static' * ('static' in words)}{{{logging}}}"
            pieces.append("\n" * (declarator.node.start_point[0] - end) + f"{heading} {text};{logging}")
            end = declarator.node.end_point[0]
        return "".join(pieces)

    def turn(self, site: int, variables: Sequence[str]) -> str:
        return "".join(
            tell("NOTE", site + place, name) + ";" for place, name in enumerate(variables or ["0"])
        )

    def frame(self, site: int, function: Function, body: str, ending: int) -> str:
        first = next(iter(operands(function.body)), None)
        # A constructor's call of another must come first.
        is_first = first and first.type == "explicit_constructor_invocation"
        cut = body.index(text_of(first)) + len(text_of(first)) if is_first else 0
        names = [text_of(name) for name in function.parameters]
        opening = f"{body[:cut]}int dpv${site}=dpv.Hooks.enter({site});"
        body = (self.turn(site + 1, names) if names else "") + body[cut:]
        if function.returns == "void":  # The `if` lets a statement follow even an endless loop.
            body = f"if(true){{{body}}}{tell('NOTE', ending)};"
        return f"{{{opening}try{{{body}}}finally{{dpv.Hooks.leave(dpv${site});}}}}"

    def give_back(self, site: int, value: Node | None, text: str) -> str:
        returns = self.at.definition.returns if self.at.definition else ""
        if not value:
            return f"{{{tell('NOTE', site)};return;}}"
        if not returns:
            return f"return {self.note(site, text) if self.can_note(value) else text};"
        return f"{{{returns} dpv${site}={text};{tell('NOTE', site, f'dpv${site}')};return dpv${site};}}"


def _assigned(assignment: Assignment, target: str, overflow: int | str) -> str:
    sign, value = assignment.sign, assignment.value
    if not value:
        return target + sign if assignment.node.children[0].is_named else sign + target
    if not overflow:
        return target + sign + value
    return see(RESULTS[sign[0]], overflow, target + sign + see("OPERAND", 0, value))


def _parameters(function: Node) -> list[Node]:
    listed = child(function, "parameters")
    if listed.type == "identifier":
        return [listed]
    each = (operands(one)[-1] if one.type == "spread_parameter" else one for one in operands(listed))
    return [one.child_by_field_name("name") or one for one in each if one.type != "receiver_parameter"]


def _is_final(declarator: Node) -> bool:
    first = declarator.parent and declarator.parent.children[0]
    return bool(first and first.type == "modifiers" and "final" in text_of(first).split())
