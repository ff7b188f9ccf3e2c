"""Finds the classes that are used as C++ uses a struct, so that `dp[i].ways = 1` changes that one cell.

An object that two cells or variables share could change behind the table's back. So a class counts only if
the source shows that this cannot happen: each object is made straight into a cell, by `dp[i] = new Best()`,
and is reached only as `dp[i].field`. One `dp[i] = dp[i - 1]` or `Best last = dp[i]` rules it out.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from visualizer.languages.java.types import is_scalar
from visualizer.languages.rewriting.syntax import child, operands, sign_of
from visualizer.languages.trees import descendants, field_text, text_of


class Structs:
    def __init__(self, root: Node) -> None:
        self._nodes = list(descendants(root))
        self.bodies: set[Node] = set()
        self.places: dict[Node, int] = {}  # for each `dp[i].field`, the field's place in its class
        for node in self._nodes:
            if node.type == "class_declaration" and (fields := _plain_fields(node)):
                ranks = self._arrays_of(field_text(node, "name"))
                if ranks and (places := self._uses(ranks, fields)):
                    self.bodies.add(child(node, "body"))
                    self.places |= places

    def _arrays_of(self, kind: str) -> dict[Node, int]:
        """The declared name and the rank of each, or none if the class is mentioned in any other way."""
        ranks = {}
        for node in self._nodes:
            if node.type != "type_identifier" or text_of(node) != kind:
                continue
            typed = _above(node) if _above(node).type == "array_type" else node
            holder = _above(typed)
            if holder.type == "object_creation_expression":
                if not _stores(_above(holder), holder.type) or operands(holder)[-1].type == "class_body":
                    return {}
            elif holder.type != "array_creation_expression":
                for each in holder.children_by_field_name("declarator") or [holder]:
                    rank = (text_of(typed) + field_text(each, "dimensions")).count("[")
                    value = each.child_by_field_name("value")
                    is_variable = each.type in ("variable_declarator", "formal_parameter")
                    if not (rank and is_variable) or (value and not _is_new(value)):
                        return {}
                    ranks[child(each, "name")] = rank
        names = set(map(text_of, ranks))
        # Each new object or array must go where the uses are checked.
        made = (each for each in self._nodes if "creation" in each.type and field_text(each, "type") == kind)
        targets = (re.match(r"(this\.)?(\w*)", text_of(_above(each))) for each in made)
        return ranks if all(each and each[2] in names for each in targets) else {}

    def _uses(self, ranks: dict[Node, int], fields: list[str]) -> dict[Node, int]:
        """The places of the fields that are reached, or none if a cell or a row could come to be shared."""
        named, places = {text_of(name): rank for name, rank in ranks.items()}, {}
        if any(named[text_of(name)] != rank for name, rank in ranks.items()):
            return {}
        for node in self._nodes:
            if node.type != "identifier" or text_of(node) not in named or node in ranks:
                continue
            used, left = node, named[text_of(node)]
            if _above(node).child_by_field_name("field") == node:
                used = _above(node)
            while _above(used).child_by_field_name("array") == used:
                used, left = _above(used), left - 1
            user = _above(used)
            if user.type == "field_access" and not left and field_text(user, "field") in fields:
                places[user] = fields.index(field_text(user, "field"))
            elif not (
                (user.type == "field_access" and left)
                or (user.type == "binary_expression" and sign_of(user) in ("==", "!="))
                or _stores(user, "array_creation_expression" if left else "object_creation_expression")
                or (left and self._is_passed_on(used, ranks))
            ):
                return {}
        return places

    def _is_passed_on(self, argument: Node, ranks: dict[Node, int]) -> bool:
        """Whether it goes to one of the program's methods, as an array of the same class."""
        listed = _above(argument)
        if listed.type != "argument_list" or field_text(_above(listed), "object") not in ("", "this"):
            return False
        name, place = field_text(_above(listed), "name"), operands(listed).index(argument)
        methods = (each for each in self._nodes if each.type == "method_declaration")
        taking = [operands(child(each, "parameters")) for each in methods if field_text(each, "name") == name]
        taking = [each for each in taking if len(each) == len(operands(listed))]
        return bool(taking) and all(each[place].child_by_field_name("name") in ranks for each in taking)


def _above(node: Node) -> Node:
    return node.parent or node


def _is_new(value: Node) -> bool:
    return value.type.endswith("creation_expression") and not value.child_by_field_name("value")


def _stores(node: Node, made: str) -> bool:
    """Whether it is a whole statement that assigns something new. An object must go into a cell."""
    if node.type != "assignment_expression" or _above(node).type != "expression_statement":
        return False
    target, value = operands(node)
    return value.type == made and _is_new(value) and (target.type == "array_access" or "array" in made)


def _plain_fields(kind: Node) -> list[str]:
    """Their names in order, if all are numbers or the like and the class never hands out `this`."""
    body = child(kind, "body")
    declared = [each for each in operands(body) if each.type == "field_declaration"]
    declared = [each for each in declared if "static" not in text_of(each).partition("=")[0].split()]
    names = [one for each in declared for one in each.children_by_field_name("declarator")]
    is_plain = all(
        is_scalar(field_text(_above(one), "type") + field_text(one, "dimensions")) for one in names
    )
    escapes = any(each.type == "this" and _above(each).type != "field_access" for each in descendants(body))
    stands_alone = not (escapes or kind.child_by_field_name("superclass"))
    return [field_text(one, "name") for one in names] if is_plain and stands_alone else []
