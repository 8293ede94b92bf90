"""Words that exclude each other. An encoder takes them for alike, since they turn up in like sentences."""

from functools import cache, lru_cache
from itertools import permutations

from bot.text.languages import Language
from bot.text.words import fold, stem

# Semicolons part the scales, and bars part the ends of each.
_SCALES = """
    increase rise rose raise grow gain more higher high greater larger large bigger big up aumenta sube
    mayor steigt mehr hoher augmente | decrease fall fell drop reduce reduction decline shrink lose loss
    less fewer lower low smaller small down disminuye baja menor menos sinkt weniger niedriger diminue
    moins; rise increase intensify escalate escalation heighten worsen tighten | relax ease; fast faster
    quick quicker accelerate | slow slower decelerate; strong stronger strengthen | weak weaker weaken; long
    longer | short shorter; hot hotter warm heat | cold colder cool; thick | thin; wide | narrow; rough |
    smooth; wet | dry; rich | poor; cheap cheaper | expensive; best better | worst worse; light | dark;
    before earlier early | after later late; first | last; start begin | end finish stop; always | never;
    maximum most | minimum least; above | below; sexual | asexual; biotic | abiotic; aerobic | anaerobic;
    left | right; top | bottom; front | back rear; north northern | south southern; east eastern | west
    western; inside inner into | outside outer; toward towards | away; anterior | posterior; superior |
    inferior; dorsal | ventral; proximal | distal; horizontal | vertical; parallel | perpendicular; concave
    | convex; yes | no; true | false; positive | negative; odd | even; same equal identical | different; add
    addition plus | subtract remove minus; multiply | divide; numerator | denominator; push | pop pull; open
    | close; public | private; local | global; static | dynamic; parent | child; row | column; active |
    passive; dominant | recessive; acid acidic | alkali alkaline; artery | vein; kinetic | potential;
    oxidation oxidise oxidize | reduction reduce; attract | repel; absorb | release emit; accept | reject
    donate; expand expansion dilate | contract contraction constrict; contract | relax; solid | liquid |
    gas; stimulate activate promote allow | inhibit suppress prevent block; create build | destroy; produce
    | consume; buy buyer | sell seller; supply | demand; surplus | deficit shortage; asset | liability;
    credit | debit; win won victory | lose lost defeat; support | oppose; ally | enemy; male | female;
    permanent | temporary; majority | minority; singular | plural; proton | neutron | electron; dna | rna
"""
# Put before or after the same letters, any two of a group make different terms. "_" is no affix.
_PREFIXES = """
    hyper hypo iso; inter intra extra; endo exo ecto; micro macro; homo hetero; pre post; sub super; over
    under; in ex out de; im ex; af ef; ab ad; an cat; ana cata; pro eu anti; uni mono bi di tri multi poly;
    up down; _ un; _ in; _ im; _ ir; _ il; _ non; _ dis; _ de; _ anti
"""
_SUFFIXES = "ane ene yne; ate ite ide; ose ase; philic phobic; ful less"
_ROOT = 3  # letters. With fewer, "unit" would be the opposite of "it"


@lru_cache(maxsize=4096)
def opposed(one: str, other: str) -> bool:
    ends, others = _ends(one), _ends(other)
    on_a_scale = any(scale in others and others[scale] != end for scale, end in ends.items())
    return on_a_scale or _differ_by_affix(fold(one), fold(other))


def same_end(one: str, other: str) -> bool:
    """As "rise" and "higher" are."""
    return bool(_ends(one).items() & _ends(other).items())


def _ends(word: str) -> dict[int, int]:
    return _scales().get(stem(fold(word), Language.ENGLISH), {})


@cache
def _scales() -> dict[str, dict[int, int]]:
    found: dict[str, dict[int, int]] = {}
    for scale, row in enumerate(_SCALES.split(";")):
        for end, words in enumerate(row.split("|")):
            for word in words.split():
                found.setdefault(stem(word, Language.ENGLISH), {})[scale] = end
    return found


def _differ_by_affix(one: str, other: str) -> bool:
    one, other = one.removesuffix("s"), other.removesuffix("s")
    for first, second in _pairs(_SUFFIXES):
        root = one.removesuffix(first := first.removesuffix("s"))
        if len(root) >= _ROOT and (one, other) == (root + first, root + second.removesuffix("s")):
            return True
    return any(
        len(root := one[len(first) :]) >= _ROOT and stem(root) == stem(other[len(second) :])
        for first, second in _pairs(_PREFIXES)
        if one.startswith(first) and other.startswith(second)
    )


@cache
def _pairs(table: str) -> list[tuple[str, str]]:
    rows = ([affix.strip("_") for affix in row.split()] for row in table.split(";"))
    return [(first, second) for row in rows for first, second in permutations(row, 2)]
