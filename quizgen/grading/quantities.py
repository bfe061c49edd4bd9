"""The lead-ins that a part's prompt allows: the name of what it asks for, and of nothing else.

`variance = 0.671` is no answer to "What is the standard deviation?", even if 0.671 is the key.
"""

import re
from functools import lru_cache

from quizgen.grading.lead_ins import EQUALS, IN_SYMBOLS, SYMBOL
from quizgen.grading.typed import single_spaced
from quizgen.markup import plain_text

# What prompts and learners call each quantity. A name comes before any name that it contains.
_NAMES = {
    "deviation": "standard (?:deviation|error)|std(?: dev)?|sd|se|标准差|标准误",
    "squared_bias": r"squared bias|bias squared|bias(?:²|\^2)|偏差的?平方",
    "squared_error": "(?:(?:mean|expected) )?squared error|mse|均方误差|(?:期望)?平方误差",
    "error": "error rate|error|错误率|误差",
    "variance": r"variance|var|方差|(?:[σs]|sigma)(?:²|\^2)",
    "bias": "bias|偏差",
    "mean": "mean|average|expectation|expected (?:value|number)|平?均值|期望值?",
    "count": "how many|number|count|[个棵次]数|数量|多少[个棵条封次种]",
    "probability": "probability|prob|chance|概率",
    "share": "share|fraction|proportion|比例",
    "correlation": "correlation|相关系数",
    "accuracy": "accuracy|准确率",
    "r_squared": r"r(?:²|\^2)",
    "threshold": "threshold|阈值",
    "prediction": "predict(?:ion)?|预测值?",
    "weight": "weight|权重",
    "gini": "gini(?: impurity)?|基尼(?:不纯度|指数)?",
    "importance": "importance|重要性",
    "time": "time|时间|多少(?:秒|分钟|小时)",
}
_LOOSER_NAMES = {"mean": "expected", "squared_error": "error|误差", "count": "total|总数"}
_OPERATORS = {"mean": "e", "variance": "(?:var|v|d)", "deviation": "(?:sd|se|σ)"}  # as in E[K]
_QUALIFIERS = (
    "oob|out-of-bag|袋外",
    "expected|期望",
    "total|总",
    "shortest|最短",
    "permutation|置换",
)

_ENGLISH_ASK = r"(?s).*((?:\b[Ww]hat|\b[Hh]ow many|Give|Find|Compute|Calculate) [^?]*)"
_CHINESE_ASK = r"(?s).*(?:^|[,.?;])([^,.?;]*(?:求|多少|什么)(?:[^,.?;]|(?<=[中时后]),|\.[0-9])*)"
_EXTREMES = {  # an answer may say "at least" where the prompt asks for the least
    "at least|[最至]少": "^what is the (?:smallest|shortest|least|minimum)|[最至]少[^的]{0,6}多少",
    "at most|[最至]多": "^what is the (?:largest|longest|greatest|maximum)|[最至]多[^的]{0,6}多少",
}
_EVENT = r"probability that ([^,]{1,200})(?:,|$)|^求?(.{1,100})的概率"
_LIMITS_EVENT = (
    r"\b(?:no|not|never|neither|none|at|exactly|only|all|every|more|less|fewer|or|and)\b"
    r"|n't|[不没未无非至最恰只都或且]"
)


@lru_cache(maxsize=1024)
def asked_lead_in(prompt: str, unit: tuple[str, ...]) -> str:
    """A pattern for those lead-ins, which Python and JavaScript read alike."""
    asked, quantity = _asked(single_spaced(plain_text(prompt)))
    # A question's only part may have no prompt; "probability" then says no more than p does.
    return _lead_in(asked, quantity if prompt else "probability", unit)


@lru_cache(maxsize=1024)  # prompts whose numbers differ mostly end in the same clause
def _lead_in(asked: str, quantity: str, unit: tuple[str, ...]) -> str:
    units = "|".join(map(re.escape, unit))
    names = [
        _NAMES.get(quantity),
        _LOOSER_NAMES.get(quantity),
        units and f"(?:number of )?(?:{units})",
    ]
    forms = []
    if any(names):
        qualifiers = "|".join(["the|所求", *(q for q in _QUALIFIERS if re.search(q, asked))])
        forms.append(f"(?:(?:{qualifiers})[ _]?)*(?:{'|'.join(filter(None, names))})")
    if units:  # time (s), t(s)
        forms.append(rf"(?:{'|'.join([*forms, SYMBOL])}) ?[(\[](?:{units})[)\]]")
    if quantity in _OPERATORS:
        forms.append(_OPERATORS[quantity] + IN_SYMBOLS)
    if quantity == "probability" and (event := re.search(_EVENT, asked)):
        forms.append(rf"p\({_event(event[1] or event[2])}\)")
    named = [f"(?:{'|'.join(forms)}){EQUALS}"] if forms else []
    extremes = [words for words, asks in _EXTREMES.items() if re.search(asks, asked)]
    return "|".join([*named, *extremes])


def _asked(prompt: str) -> tuple[str, str]:
    """The clause that asks, in small letters, and its quantity: English's first, Chinese's last."""
    plain = re.sub(r" ?\([^()]*\)", lambda aside: " oob" * ("OOB" in aside[0]), prompt)
    english = re.match(_ENGLISH_ASK, plain)
    clause = english or re.match(_CHINESE_ASK, plain)
    asked = clause[1].lower() if clause else ""
    named = [str(found.lastgroup) for found in _any_quantity().finditer(asked)] or [""]
    return asked, named[0 if english else -1]


@lru_cache(maxsize=1)
def _any_quantity() -> re.Pattern[str]:
    groups = "|".join(f"(?P<{quantity}>{names})" for quantity, names in _NAMES.items())
    return re.compile(f"(?:(?<![a-z])|(?![a-z]))(?:{groups})(?:(?![a-z])|(?<![a-z]))")


def _event(event: str) -> str:
    """The event less any of its first words, but never less a "not" or an "at least"."""
    words = re.findall(r"[一-鿿] ?|[^ 一-鿿]+ ?", event.strip())
    limit = re.search(_LIMITS_EVENT, event)
    needed_from = limit.start() if limit else len("".join(words[: -1 if event.isascii() else -2]))
    pattern, position = "", 0
    for word in words:
        position += len(word)
        pattern += re.escape(word.rstrip()) + " ?"
        if position <= needed_from:
            pattern = f"(?:{pattern})?"
    return pattern
