"""Russian. Verbs are in the present tense, which has no gender, and names are never declined."""

import re

from cardcore._refusals.russian import CATALOG
from cardcore.words._phrasebook import Phrasebook


def _count_cards(count: int, is_object: bool) -> str:
    forms = ("карту" if is_object else "карта", "карты", "карт")
    return f"{count} {forms[CATALOG.plural_form(count)]}"


# A joker has no short form but its name, which takes the case that the word before it asks for.
_JOKER = re.compile(r"\b([Сс]|нет|быть|было|для|кроме|очередь|картой) (чёрн|красн)ый джокер\b")


def _decline_joker(found: re.Match[str]) -> str:
    before, colour = found.groups()
    return f"{colour}ым джокером" if before == "картой" else f"{before} {colour}ого джокера"


_MOVES = {
    "card": ("{card}", "{who} [кладёт|кладёте] {card}."),
    "attack": ("Пойти с {card}", "{who} [ходит|ходите] с {card}."),
    "cover": ("Побить {target} картой {card}", "{who} [бьёт|бьёте] {target} картой {card}."),
    "pass": ("Пас", "{who} [пасует|пасуете]."),
    "bid": ("Заказать {number}", "{who} [заказывает|заказываете] {number}."),
    "take": ("Взять", "{who} [берёт|берёте]."),
    "take card": ("Взять {card}", "{who} [берёт|берёте] {card}."),
    "discard": ("Снести {card}", "{who} [сносит|сносите] {card}."),
    "draw": ("Тянуть карту", "{who} [тянет|тянете] карту."),
    "draw number": ("Тянуть карту № {number}", "{who} [тянет|тянете] из веера карту № {number}."),
    "flip": ("Открыть карту", "{who} [открывает|открываете] карту."),
    "home": ("Оставить карту себе", "{who} [оставляет|оставляете] карту себе."),
    "shop": ("Положить в лавку ({seat})", "{who} [кладёт|кладёте] карту в чужую лавку ({seat})."),
    "column": (
        "Переложить {card} в столбец {number}",
        "{who} [перекладывает|перекладываете] {card} в столбец {number}.",
    ),
    "pair": ("Убрать {card} и {target}", "{who} [убирает|убираете] {card} и {target}."),
    "resign": ("Сдаться", "{who} [сдаётся|сдаётесь]."),
    "other card": ("{text}", "{who} [делает|делаете] ход {text}."),
    "other": ("{text}", "{who} [объявляет|объявляете]: {text}."),
}

_TYPED = {
    "pass": "пас",
    "take": "беру",
    "bid": "заказ",
    "discard": "снос",
    "draw": "тяну",
    "flip": "открыть",
    "home": "себе",
    "shop": "лавка",
    "resign": "сдаюсь",
}

_EVENTS = {
    "move": "{who} [делает|делаете] ход втёмную.",
    "show from": "{who} [показывает|показываете] {cards}.",
    "show": "Показано: {subject}.",
    "trump": "Козыри — {suit}.",
    "out": "{who} [выходит|выходите] из игры.",
    "concede": "{who} [признаёт|признаёте] поражение в сдаче.",
    "concede match": "{who} [признаёт|признаёте] поражение в партии.",
    "claim": "{who} [заявляет|заявляете] из оставшихся взяток: {number}.",
    "deal to": "{who} [получает|получаете] при сдаче {cards}.",
    "deal turned": "Открыта карта {subject}.",
    "deal": "Сдано ({target}): {subject}.",
    "play from": "{who} [кладёт|кладёте] {cards}.",
    "play from to": "{other} <передаёт|передаёте>, а {who} [получает|получаете] {cards}.",
    "play": "{subject}: {source} → {target}.",
    "pass from": "{who} [откладывает|откладываете] {cards} для передачи.",
    "pass": "{other} <передаёт|передаёте>, а {who} [получает|получаете] {cards}.",
    "give from": "{who} [отдаёт|отдаёте] {cards}.",
    "give to": "{who} [получает|получаете] {cards}.",
    "give": "{other} <отдаёт|отдаёте>, а {who} [получает|получаете] {cards}.",
    "draw from to": "{other} <протягивает|протягиваете> веер, и {who} [тянет|тянете] {cards}.",
    "draw from": "Вытянуто: {subject}.",
    "draw to": "{who} [добирает|добираете] {cards}.",
    "draw hand": "{who} [берёт|берёте] в руку {cards}.",
    "draw": "Вытянуто: {subject}.",
    "take": "{who} [забирает|забираете] {cards}.",
    "trick": "{who} [берёт|берёте] взятку: {subject}.",
    "discard from": "{who} [сбрасывает|сбрасываете] {cards}.",
    "discard": "В сброс: {subject}.",
    "flip from": "{who} [открывает|открываете] {cards}.",
    "flip": "Открыто: {subject}.",
    "turn over from": "{who} [переворачивает|переворачиваете] свою лавку.",
    "turn over": "Карты перевёрнуты ({source}).",
    "shuffle": "В перетасовку: {count}.",
    "spread": "{who} [выкладывает|выкладываете] карты на стол: {subject}.",
    "other": "{subject}: {source} → {target}.",
    "deal again": "Сданы новые карты.",
    "discard foundation": "Собрана масть: {subject}.",
    "move draw": "{who} [тянет|тянете] {cards}.",
    "move home": "{who} [оставляет|оставляете] {cards} себе.",
    "move shop": "{who} [кладёт|кладёте] {cards} <в чужую лавку ({seat})|в вашу лавку>.",
}

_RESULTS = {
    "won": "{who} [выигрывает|выигрываете] сдачу.",
    "won many": "{who} [выигрывают|выигрываете] сдачу.",
    "lost": "{who} [проигрывает|проигрываете] сдачу.",
    "lost many": "{who} [проигрывают|проигрываете] сдачу.",
    "tied": "Победителя нет.",
    "solved": "Пасьянс сошёлся!",
    "unsolved": "Пасьянс не сошёлся.",
    "match": "{who} [выигрывает|выигрываете] партию.",
    "match many": "{who} [выигрывают|выигрываете] партию.",
    "sheet": "победа: {}",
}

_TRACKING = {
    "own move": "Ваш ход",
    "dummy's move": "Карта болвана",
    "move": "Ходит {seat}",
    "or a card": "карта или {}",
    "lead": "Кто ходит первым?",
    "hand": "Ваши карты ({count})",
    "draw": "Что вы взяли из колоды ({count})",
    "turned": "Открытый козырь",
    "lowest trump": "Младший показанный козырь",
    "passed": "Что вам передаёт {seat} ({count})",
    "dummy": "Карты болвана ({count})",
    "play": "{seat}: {text}",
    "drew": "вы получили {text}",
    "saw": "вы увидели {text}",
}

_ZONES = {
    "deck": "колода до сдачи",
    "hand": "рука",
    "dummy": "болван",
    "face down": "закрытая рука",
    "passed": "карты для передачи",
    "buried": "снос",
    "taken": "взятые карты",
    "pile": "стопка",
    "shop": "лавка",
    "stock": "колода",
    "turned": "открытая карта",
    "table": "стол",
    "centre": "центр",
    "discard": "сброс",
    "column": "столбец",
    "beneath": "закрытые карты столбца",
    "foundation": "дом",
    "waste": "открытая стопка",
    "place": "место",
}

_PHASES = {
    "answer": "ответ на ход",
    "bid": "заказ",
    "cover": "перебивание",
    "defend": "защита",
    "discard": "снос",
    "draw": "добор",
    "fan": "выбор из веера",
    "flip": "открывание карт",
    "flock": "слёт",
    "lead": "заход",
    "over": "конец",
    "pay": "расплата",
    "pile": "навалка",
    "place": "выбор места",
    "play": "розыгрыш",
    "shop": "ход из лавки",
    "take": "взятие карт",
}

_ENDINGS = {
    "played out": "Сдача сыграна.",
    "draw": "Ничья.",
    "move limit": "Достигнут предел числа ходов.",
    "cycle": "Игра повторялась бы без конца.",
    "stuck": "Ходов больше нет.",
    "resigned": "Игрок сдался.",
    "conceded": "Сдача окончена досрочно.",
    "claimed": "Оставшиеся взятки заявлены.",
}

_TERMS = {
    "trump": "козыри",
    "dealer": "сдаёт",
    "scores": "очки",
    "payoffs": "выигрыш",
    "out": "вне игры",
    "trick": "взятка",
    "tricks": "взятки",
    "tricks_taken": "взятки",
    "bids": "заказ",
    "bid": "заказ",
    "taken": "взято",
    "cards": "карты",
    "bags": "мешки",
    "broken": "масть вскрыта",
    "attacker": "атакует",
    "defender": "отбивается",
    "bout": "заход",
    "heap": "куча",
    "offering": "держит веер",
    "redeals": "осталось пересдач",
    "free": "свободна",
    "deal": "сдача",
    "score": "очки",
    "total": "всего",
    "totals": "итого",
    "round": "круг",
    "lost": "проигрыш",
    "won": "победа",
    "chips": "фишки",
    "conceded": "отказ от игры",
}

RUSSIAN = Phrasebook(
    code="ru",
    ranks=(
        *("двойка", "тройка", "четвёрка", "пятёрка", "шестёрка", "семёрка", "восьмёрка"),
        *("девятка", "десятка", "валет", "дама", "король", "туз"),
    ),
    indices=(*"23456789", "10", *"ВДКТ"),
    suits={
        "C": ("трефы", "треф"),
        "D": ("бубны", "бубен"),
        "H": ("червы", "червей"),
        "S": ("пики", "пик"),
    },
    jokers={"BJ": ("чёрный джокер",) * 2, "RJ": ("красный джокер",) * 2},
    inflect=lambda text: _JOKER.sub(_decline_joker, text),
    any_card="<карта>",
    no_trump="БК",
    doubled="×",
    count_cards=_count_cards,
    you="вы",
    conjunction="и",
    seat="игрок {}",
    moves=_MOVES,
    typed=_TYPED,
    events=_EVENTS,
    results=_RESULTS,
    tracking=_TRACKING,
    values={True: "да", False: "нет", None: "нет"},
    by_default="По умолчанию: {}.",
    zones=_ZONES,
    phases=_PHASES,
    endings=_ENDINGS,
    refusals=CATALOG,
    terms=_TERMS,
)
