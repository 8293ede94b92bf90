"""The languages whose grammar we know a little of. Text in any other is read word for word."""

from collections.abc import Mapping
from enum import StrEnum


class Language(StrEnum):
    ENGLISH = "en"
    SPANISH = "es"
    GERMAN = "de"
    FRENCH = "fr"


# Articles, pronouns, prepositions, conjunctions, auxiliaries and question words, folded. What an apostrophe
# leaves is here too, with and without it.
_CLOSED_CLASSES = {
    Language.ENGLISH: """
        a about after again all also am an and any are aren arent as at be because been before being between
        both but by can cannot cant could couldn couldnt d did didn didnt do does doesn doesnt doing don dont
        during each for from had has have having he her here him his how hows i if im in into is isn isnt it
        its just ll m many may me might more most much must my no nor not of off on once only onto or other
        our out over re s shall she should so some such t than that thats the their them then there these they
        this those through to too under until up upon us ve very was wasn wasnt we were weren what whats when
        where wheres whether which while who whom whos whose why will with within would wouldn you your
    """,
    Language.SPANISH: """
        a al algo algun alguna algunas algunos ante antes aquel como con contra cual cuales cuando cuanta
        cuantas cuanto cuantos de del desde despues donde durante e el ella ellas ellos en entre era eran es
        esa esas ese eso esos esta estaba estaban estan estar estas este esto estos fue fueron ha habia habian
        han hasta hay la las le les lo los mas me mi mis muy ni no nos o otra otras otro otros para pero por
        porque puede pueden que quien quienes se segun ser si sido sin sobre son su sus tambien te tenia tiene
        tienen tu tuvo u un una unas uno unos y ya yo
    """,
    Language.GERMAN: """
        aber als am an auch auf aus bei beim bis da das dass dem den denn der deren des dessen die dies diese
        diesem diesen dieser dieses du durch ein eine einem einen einer eines er es fur gab gegen gibt haben
        hat hatte hatten ich ihm ihn ihr ihre ihrem ihren ihrer im in ins ist kann kein keine konnen konnte
        man mein meine mich mir mit muss nach nicht noch nur ob oder ohne sein seine seinem seinen seiner seit
        sich sie sind so soll sollte uber um und uns unter viel viele vom von vor wahrend wann war waren warum
        was weil welche welchem welchen welcher welches wem wen wenn wer werden weshalb wessen wie wieso wir
        wird wo wodurch wofur woher womit woraus worden wozu wurde wurden zu zum zur zwischen
    """,
    Language.FRENCH: """
        a au aux avait avec c ce cela ces cet cette combien comme comment d dans de des donc dont du elle
        elles en entre est et etaient etait ete etre eux il ils j je l la le les leur leurs lui m ma mais me
        mes moi mon n ne ni nous on ont ou par pas peut plus pour pourquoi qu quand que quel quelle quelles
        quels qui quoi s sa sans se ses si son sont sous sur t te tu un une vers vous y
    """,
}
FUNCTION_WORDS: Mapping[Language, frozenset[str]] = {
    language: frozenset(words.split()) for language, words in _CLOSED_CLASSES.items()
}
