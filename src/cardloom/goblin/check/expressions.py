"""Checks the types of expressions, and turns them into code."""

from __future__ import annotations

from cardloom.deck.letter_case import own_rule
from cardloom.deck.problems import Span
from cardloom.goblin.check.declarations import Declarations
from cardloom.goblin.check.lookups import LOOKUPS, LookupCompiler
from cardloom.goblin.check.overrides import overridden
from cardloom.goblin.check.phrases import Phrases
from cardloom.goblin.check.scopes import Binding, Site
from cardloom.goblin.check.styles import Styles
from cardloom.goblin.check.words import read_case, read_length, read_word
from cardloom.goblin.eval import operations
from cardloom.goblin.eval.code import UNKNOWN, Code, constant, memoised, opaque
from cardloom.goblin.eval.functions import ARITHMETIC, FUNCTIONS, PIECES
from cardloom.goblin.eval.values import ANY, BOOL, COLOR, NUMBER, TEXT, Type
from cardloom.goblin.inputs import Names, ScriptOptions
from cardloom.goblin.limits import MAX_CHECK_STEPS, MAX_VALUE_DEPTH, TooLargeError
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.markup import new_markers

_CHARACTERS_PER_STEP = 1_000


class Expressions:
    def __init__(
        self, symbols: Declarations, names: Names, choices: ScriptOptions, report: Report
    ) -> None:
        self.symbols = symbols
        self.names = names
        self.styles = Styles(symbols, report)
        self.phrases: Phrases | None = None
        if choices.phrases is not None:
            sheet = next(iter(symbols.translations), "")
            self.phrases = Phrases(choices.language, choices.phrases, sheet)
        self.lookups = LookupCompiler(self, choices.language)
        self._overrides, self._report = choices.lets, report
        self._language = choices.language
        self._depth = 0
        self._steps = 0
        self._let_stack: list[str] = []

    def restart_steps(self) -> None:
        """Before checked code is compiled again."""
        self._steps = 0

    def step(self, span: Span, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MAX_CHECK_STEPS:
            message = "the script is too large to check, with its templates counted at each call"
            raise TooLargeError(span, message, "split it, or call fewer templates")

    def typed(self, expr: tree.Expr, wanted: Type, site: Site, subject: str) -> Code:
        """Code of exactly this type. `subject` is what needs it, for the message."""
        code = self.compile(expr, wanted, site)
        if code.type is wanted:
            return code
        if ANY not in (code.type, wanted):
            message = f"{subject} needs {wanted}, but this is {code.type}"
            site.report.add("E003", expr.span, message, _type_fix(wanted, code.type, subject))
        return opaque(wanted)

    def text(self, expr: tree.Expr, site: Site, subject: str, padding: int = 0) -> Code:
        """Code that gives text, from Text, a Number or a case."""
        code = self.compile(expr, TEXT, site)
        if code.type in (BOOL, COLOR):
            fix = 'choose the words with `if ... then "yes" else "no"`' if code.type is BOOL else ""
            message = f"{subject} needs Text, a Number or a case, but this is {code.type}"
            site.report.add("E003", expr.span, message, fix)
        elif padding and code.type not in (NUMBER, ANY):
            message = f"only a Number can be padded with zeros, but this is {code.type}"
            site.report.add("E003", expr.span, message, f"leave out `:0{padding}`")
        elif code.type.is_enum and self.phrases:
            return self.phrases.case(code, expr.span)
        elif code.type is not ANY:
            return operations.as_text(code, padding)._replace(type=TEXT)
        return opaque(TEXT)

    def coerced(self, expr: tree.Expr, wanted: Type, site: Site, subject: str) -> Code:
        """As `typed`, except that a Number or a case is turned into Text."""
        if wanted is TEXT:
            return self.text(expr, site, subject)
        return self.typed(expr, wanted, site, subject)

    def compile(self, expr: tree.Expr, expected: Type | None, site: Site) -> Code:
        """Code of any type. `expected` is used only to resolve bare words."""
        self.step(expr.span)
        self._depth += 1
        code = self._compile(expr, expected, site) if self._depth <= MAX_VALUE_DEPTH else None
        self._depth -= 1
        if code is None or code.depth > MAX_VALUE_DEPTH:
            message = f"this value is more than {MAX_VALUE_DEPTH:,} steps deep"
            site.report.add("E010", expr.span, message, "shorten the chain of lets or operators")
            return UNKNOWN
        if code.type is PIECES and expected is not PIECES:
            fix = 'write `Repeat: split([column], ",") as NAME`'
            site.report.add("E003", expr.span, "only `Repeat:` can take the pieces of a text", fix)
            return UNKNOWN
        return code

    def _compile(self, expr: tree.Expr, expected: Type | None, site: Site) -> Code:
        match expr:
            case tree.Number():
                return constant(NUMBER, expr.value)
            case tree.Length():
                return read_length(expr, site)
            case tree.ColorLiteral():
                return constant(COLOR, expr.value)
            case tree.Name():
                return read_word(expr, expected, site, self.symbols)
            case tree.Case():
                return read_case(expr, site, self.symbols)
            case tree.Ref():
                return self._read(expr, site)
            case tree.String() if self.phrases:
                return self.phrases.string(expr, site, self._string)
            case tree.String():
                return self._string(expr, site)
            case tree.Operation():
                return self._operation(expr, site)
            case tree.Conditional():
                return self._conditional(expr, expected, site)
            case tree.Apply() if expr.function.text in LOOKUPS:
                return self.lookups.call(expr, site)
            case tree.Apply():
                return self._apply(expr, site)
            case tree.Broken():
                return UNKNOWN

    def value_of(self, binding: Binding) -> Code:
        """Check a let the first time that it is needed."""
        if binding.code is None and binding.let and binding.site:
            binding.started = True
            self._let_stack.append(binding.let.name.text)
            code = self.compile(binding.let.value, None, binding.site)
            override = self._overrides.get(binding.let.name.text)
            if override and binding.kind == "top-level let":
                code = overridden(binding.let, code, override, binding.site, self._report)
            binding.code = memoised(code)
            self._let_stack.pop()
        return binding.code or UNKNOWN

    def _read(self, ref: tree.Ref, site: Site) -> Code:
        binding = site.scope.find(ref.name)
        if binding is None:
            if not site.scope.accepts_any and not self.symbols.may_exist(ref.name):
                message = f"there is no column, parameter or let named `{ref.name}`"
                fix = f"add it to the sheet, such as `column {ref.name}: Text`"
                site.report.add("E002", ref.span, message, fix, word=ref.name, among=site.scope)
            return UNKNOWN
        if binding.let:
            site.report.used.add(binding.let.name.span)
        if binding.started and binding.code is None:
            if not binding.in_cycle:
                binding.in_cycle = True
                message = f"`{ref.name}` is defined in terms of itself"
                if self._let_stack[-1] != ref.name:
                    message += f", through `{self._let_stack[-1]}`"
                fix = "a let cannot read itself; give a new value a new name"
                site.report.add("E009", ref.span, message, fix)
            return UNKNOWN
        return self.value_of(binding)

    def _string(self, string: tree.String, site: Site) -> Code:
        written = "".join([part if isinstance(part, str) else "?" for part in string.parts])
        # Its markers are read again at each call of its template.
        self.step(string.span, written.count("{") + len(written) // _CHARACTERS_PER_STEP)
        for marker in new_markers(written, self.names):
            site.report.extension(f"the marker `{marker}`", string.span)
        if string.literal is not None:
            return constant(TEXT, written)
        parts = [
            constant(TEXT, part)
            if isinstance(part, str)
            else self.text(part, site, "text", part.padding)
            for part in string.parts
        ]
        in_marker = False
        for index, part in enumerate(string.parts if self.phrases else ()):
            if isinstance(part, str) and ("{" in part or "}" in part):
                in_marker = part.replace("{{", "").rfind("{") > part.replace("{{", "").rfind("}")
            elif in_marker:
                parts[index] = operations.as_written(parts[index])
        return operations.concatenation(parts, string.span)

    def _operation(self, operation: tree.Operation, site: Site) -> Code:
        operator = operation.operator
        if operator in ("==", "!="):
            return self._equality(operation, site)
        wanted = BOOL if operator in ("and", "or", "not") else NUMBER
        operands = [self.typed(each, wanted, site, f"`{operator}`") for each in operation.operands]
        if len(operands) == 1:
            return operations.unary(operator, operands[0])
        return operations.binary(operator, operands[0], operands[1], operation.span)

    def _equality(self, operation: tree.Operation, site: Site) -> Code:
        sides = operation.operands
        inferred = self._infer_type(sides, site)
        left, right = [
            self.compile(side, None if inferred is TEXT else inferred, site) for side in sides
        ]
        if ANY in (left.type, right.type):
            return opaque(BOOL)
        if left.type is not right.type:
            message = f"`{operation.operator}` cannot compare {left.type} with {right.type}"
            has_text = TEXT in (left.type, right.type)
            fix = "write a case without quotes, and a number without them too" if has_text else ""
            site.report.add("E003", operation.span, message, fix)
            return opaque(BOOL)
        if left.type in (BOOL, COLOR):
            # Goblin compares neither; the values that only cardloom has can be compared.
            has_literal = left.type is BOOL and any(isinstance(each, tree.Name) for each in sides)
            if not (left.column or right.column or has_literal):
                message = f"`{operation.operator}` cannot compare two {left.type.name}s"
                fix = "use `and`, `or` and `not`" if left.type is BOOL else ""
                site.report.add("E003", operation.span, message, fix)
        return operations.binary(operation.operator, left, right, operation.span)

    def _conditional(
        self, conditional: tree.Conditional, expected: Type | None, site: Site
    ) -> Code:
        condition = self.typed(conditional.condition, BOOL, site, "`if`")
        if expected in (None, TEXT, BOOL):
            inferred = self._infer_type((conditional.then, conditional.otherwise), site)
            if inferred and (inferred.is_enum or inferred in (NUMBER, ANY)):
                expected = inferred
        then = self.compile(conditional.then, expected, site)
        otherwise = self.compile(conditional.otherwise, expected, site)
        if then.type is otherwise.type:
            return operations.conditional(then.type, condition, then, otherwise)
        if ANY in (then.type, otherwise.type):
            return opaque(otherwise.type if then.type is ANY else then.type)
        message = f"`then` gives {then.type}, but `else` gives {otherwise.type}"
        fix = 'give both one type; `"[name]"` turns a Number or a case into Text'
        site.report.add("E003", conditional.otherwise.span, message, fix)
        return UNKNOWN

    def _infer_type(self, sides: tuple[tree.Expr, ...], site: Site) -> Type | None:
        """Infer a type from the first side that has one; bare words on the others take it."""
        stack = list(reversed(sides))
        fallback = None
        while stack:
            side = stack.pop()
            self.step(side.span)
            if isinstance(side, tree.Conditional):
                stack += (side.otherwise, side.then)
            elif isinstance(side, tree.Name):
                enums = self.symbols.enums_of_case.get(side.text, [])
                fallback = fallback or (enums[0] if len(enums) == 1 else None)
            elif (kind := self._evident_type(side, site)) is not ANY:
                return kind
            else:
                fallback = ANY
        return fallback

    def _evident_type(self, expr: tree.Expr, site: Site) -> Type:
        match expr:
            case tree.Operation():
                return NUMBER if expr.operator in ARITHMETIC else BOOL
            case tree.Apply() if expr.function.text not in LOOKUPS:
                function = FUNCTIONS.get(expr.function.text)
                return function.result if function and function.result is not PIECES else ANY
            case tree.String():
                return TEXT
            case tree.Length():
                return NUMBER
            case _:
                return self.compile(expr, None, site).type

    def _apply(self, call: tree.Apply, site: Site) -> Code:
        name = call.function.text
        function = FUNCTIONS.get(name)
        if function is None:
            known = (*FUNCTIONS, *LOOKUPS)
            message, fix = f"there is no function `{name}`", f"use one of {', '.join(known)}"
            site.report.add("E002", call.function.span, message, fix, word=name, among=known)
            return UNKNOWN
        types = list(function.parameters.values())
        extra = len(call.arguments) - len(types)
        if extra < 0 or (extra and not function.variadic):
            message = f"`{name}` is given too {'few' if extra < 0 else 'many'} values"
            site.report.add("E008", call.span, message, f"write `{function.usage(name)}`")
            return opaque(function.result)
        site = site._replace(words={k: v for k, v in site.words.items() if v.type is NUMBER})
        given = call.arguments[0]
        if name == "empty" and isinstance(given, tree.Ref):
            code = self.compile(given, None, site)
            if not code.column and code.type is not TEXT:
                return constant(BOOL, False)
            arguments = [operations.cell_text(code.column) if code.column else code]
        else:
            types += [types[-1]] * extra
            arguments = [
                self.coerced(argument, kind, site, f"`{name}`")
                for argument, kind in zip(call.arguments, types, strict=True)
            ]
        if rule := own_rule(name, self._language):
            arguments = [operations.printed_as(arguments[0], rule)]
        return operations.function_call(name, function, arguments, call.span)


def _type_fix(wanted: Type, found: Type, subject: str) -> str:
    if found is TEXT and subject == "`+`":
        return 'to join texts, put them in one string: `"[first] [second]"`'
    if wanted is BOOL:
        return "compare it with something, using `==`, `!=`, `<` or `>`"
    if wanted is TEXT:
        return 'put it in a string: `"[name]"`'
    if found is TEXT:
        return f"leave out the quotes, or declare the column as `{wanted.name}`"
    return ""
