"""What designers call their columns and tabs, in the commoner languages."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import Literal

Role = Literal[
    "", "copies", "note", "flavour", "art", "colour",
    "code", "cost", "type", "rules", "title", "stat",
]  # fmt: skip

# The first role with a word in the heading wins: `Card Type` is a type, `Art Notes` a note.
_ROLES: dict[Role, str] = {
    "note": """note notes comment comments status todo remarks idea ideas feedback changes prompt
        back url link template layout font spacing offset border
        est estimated avg average probability balance
        notiz notizen kommentar bemerkung commentaire commentaires remarques notas comentarios
        uwagi poznamka заметки комментарий примечание 備考 メモ 备注 備註 비고""",
    "flavour": "flavor flavour fluff lore quote snark story zitat citation ambiance フレーバー",
    "art": """art artwork image images img picture pic illustration photo portrait graphic file
        filename bild imagen imagem immagine afbeelding obrazek картинка изображение 画像 图片""",
    "colour": "color colour farbe couleur colore cor kleur kolor barva цвет 颜色",
    "code": "id no nr code set expansion edition version artist nummer index номер 番号 编号",
    "cost": """cost costs price mana kosten preis cout prix coste costo custo precio koszt cena
        цена стоимость コスト 费用 費用 비용""",
    "type": """type types subtype kind category class faction suit tribe race typ kategorie
        categorie tipo categoria rodzaj тип 種類 種別 タイプ 类型 類型 종류""",
    "rules": """rules rule effect effects ability abilities text description desc body special
        action actions regel regeln effekt beschreibung fahigkeit spezial wirkung effet effets
        texte regles efecto texto descripcion efeito descricao effetto testo descrizione tekst opis
        efekt popis текст эффект описание свойство 効果 テキスト 説明 能力 效果 描述 효과 설명""",
    "title": """name title card cardname titel karte kartenname nom titre carte nombre titulo carta
        nome titolo naam nazwa tytul nazev jmeno namn navn nimi nev isim название имя карта назва
        名前 カード名 名称 名稱 卡名 名字 이름 όνομα שם الاسم""",
    "stat": """attack atk defense defence def hp health power strength toughness speed level rank
        value points vp rarity tags keywords traits damage range question answer front word
        term definition clue hint item""",
}
_COPIES = """count cnt copies qty quantity quant amount duplication duplicates frequency freq anzahl
    menge kopien stuck quantite qte exemplaires cantidad copias quantidade qtd quantita copie aantal
    antal ilosc liczba pocet adet количество кол копии копий 枚数 数量 张数 張數 수량 매수"""
_AROUND_COPIES = "card cards item number num no of in per deck to print total de во"
_TOTALS = """total totals subtotal sum average avg mean count summe gesamt totale totaal totaux
    somme suma soma razem celkem итого всего сумма 合計 合计 总计 합계"""
_NEVER_CARDS = """statistics analysis ideas brainstorm todo changelog settings removed simulation
    playtests playtesting feedback statistik ideen statistiques idees estadisticas статистика
    идеи"""
_OTHER_TABS = """stats counts summary totals test tests info players ui overview balance balancing
    economy math calc calculations calculator odds probability probabilities distribution curve
    chart charts pivot dashboard sim results idea notes scratch readme instructions rulebook
    keywords icons symbols terms types tags colors colours credits variables constants enums
    glossary legend reference log playtest config options lookup lookups lists defines template cut
    unused old archive backup deprecated rejected notizen listen заметки 統計 メモ 统计"""
_UNSPACED = re.compile("[\u3040-\u9fff]")


def _words(text: str) -> set[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text)
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return set(re.findall(r"[^\W\d_]+", bare))


_vocabulary = lru_cache(maxsize=None)(_words)


def _mentions(text: str, vocabulary: str) -> bool:
    words, known = _words(text[:80]), _vocabulary(vocabulary)
    unspaced = filter(_UNSPACED.match, words)
    return bool(words & known) or any(each in word for word in unspaced for each in known)


def _consists_of(text: str, vocabulary: str, fillers: str = "") -> bool:
    words = _words(text[:80]) - _vocabulary(fillers)
    return bool(words) and words <= _vocabulary(vocabulary)


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role:
    counts_cards = re.fullmatch(r"(?i)(#|num|number|no\.?)[ _]?(of[ _])?(cards|in.deck)", heading)
    if counts_cards or _consists_of(heading, _COPIES, _AROUND_COPIES):
        return "copies"
    return next((role for role, words in _ROLES.items() if _mentions(heading, words)), "")


@lru_cache(maxsize=4096)
def is_usual_heading(text: str) -> bool:
    """Whether it is made of headings' words alone: `Card Name`, but not `Power Surge`."""
    return _consists_of(text, " ".join([*_ROLES.values(), _COPIES]), "of in game main")


def may_name_copies(heading: str) -> bool:
    """`#` and `Qty 2P` may, but are as likely to be a number that the card shows."""
    vague = _consists_of(heading, "n nb no num number nombre")
    return heading == "#" or vague or _mentions(heading, "copies qty quantity")


def names_a_total(text: str, *, exactly: bool) -> bool:
    return _consists_of(text, _TOTALS, "grand cards") if exactly else _mentions(text, _TOTALS)


def names_other_tab(name: str) -> bool:
    """`Card stats` and `Old ideas` do, but `Old Gods` does not."""
    fillers = "card cards deck game design cost mana and new my v"
    return _mentions(name, _NEVER_CARDS) or _consists_of(name, _OTHER_TABS, fillers)
