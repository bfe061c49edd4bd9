"""What may stand before any answer and is no part of it: `answer:`, `p =`, `约为`, `选`.

Only the words listed are passed over, so `not`, `maybe`, `>` and `1-p =` stay to spoil the reading.
A lead-in that names a quantity depends on the prompt: see `quantities`.
templates/html/reading.js repeats `BEFORE_NUMBER`.
"""

import re

from quizgen.patterns import lazy_pattern

_ANSWER = (  # the dash of "answer - 5" may be a minus
    r"(?:(?:the|my|final) )*(?:answer|ans|result)(?![-a-z]| - )\.?(?: is| ?[:=])?"
    r"|(?:我的|最终)?(?:答案|结果)(?!-| - )[是为]?[:=]?|[答解]:"
)
_ABOUT = (
    r"about|approximately|approx\.?|大?约(?:为|等于|是)?|等于|(?:[总一]?共)?需要|[总一]?共有?|[=≈~]"
)
SYMBOL = (  # p, σ, x̄, w1, p_oob; another subscript may name a unit or an event
    r"(?:rho|sigma|[a-zα-ωŷ][\u0302\u0304]?)(?:_(?:[0-9]+|[ijkn]|oob|bag|avg|hat)|[0-9₀-₉])?"
)
IN_SYMBOLS = r"[(\[](?:[a-zα-ωŷ](?![a-z])|[-+0-9.=<>≤≥≠|_ ])+[)\]]"  # (X = 0), but no word
EQUALS = r" ?(?:[=≈:是为]|is |(?=约|等于))"
_NEUTRAL_NAME = rf"(?:{SYMBOL}|pr?{IN_SYMBOLS}|(?:the )?value|所求){EQUALS}"
_QUANTITY = "variance|probability|limit|formula|方差|概率|极限|期望|公式"
_PICK = (
    r"(?:i )?(?:choose|pick|select)(?![a-z]):?|(?:options?|choices?|order)(?![a-z]):?"
    r"|[我故应]?选[择项]?:?|(?:顺序|排序)[是为]?:?"
)

BEFORE_NUMBER = lazy_pattern(rf"^(?:(?:{_ANSWER}|{_NEUTRAL_NAME}|{_ABOUT}) *)+", re.IGNORECASE)
BEFORE_LETTERS = lazy_pattern(rf"^(?:(?:{_ANSWER}|{_PICK}) *)+", re.IGNORECASE)
BEFORE_FORMULA = lazy_pattern(
    rf"^(?:(?:{_ANSWER}|(?:the )?(?:{_QUANTITY})(?: is|:)"
    rf"|(?:{_QUANTITY})(?:[是为:]|等于)|趋[近向]?于) *)+",
    re.IGNORECASE,
)
BEFORE_TRUTH = lazy_pattern(rf"^(?:{_ANSWER}) *", re.IGNORECASE)
