"""The command line's help, errors and demo in Russian, looked up by their English text.

In a key, `{}` stands for text that is kept as it is, such as a file's name, and `{*}` for text that
is translated in its turn. The first key that fits is used. Text that fits none stays English.
"""

import functools
import re
from contextvars import ContextVar

LANGUAGE = ContextVar("language", default="en")

_HELP = {
    "usage:": "вызов:",
    "options": "параметры",
    "commands": "команды",
    "positional arguments": "аргументы",
    "options of {}": "параметры игры",
    "COMMAND": "КОМАНДА",
    "FILE": "ФАЙЛ",
    "GAME": "ИГРА",
    "NAMES": "ИМЕНА",
    "SEAT": "МЕСТО",
    "SEATS": "МЕСТА",
    "SECONDS": "СЕКУНДЫ",
    "VALUE": "ЗНАЧЕНИЕ",
    "Card games and the bots that play them.": "Карточные игры и боты, которые в них играют.",
    "show this help message and exit": "показать эту справку",
    "show program's version number and exit": "показать версию",
    "watch bots play Durak, and time this machine": "боты играют в дурака; замер скорости",
    "list the games": "список игр",
    "print a game's rules and options": "правила и параметры игры",
    "play against bots, or with friends at one keyboard": "игра с ботами или с друзьями",
    "get advice at a real table, from your cards and what you see": "советы за настоящим столом",
    "measure one bot against another": "сравнить двух ботов",
    "rate bots, all against all": "круговой турнир ботов",
    "double-dummy tables and par for bridge boards": "расчёт бриджевых сдач на открытых картах",
    "rank a bridge evening from its travellers": "итоги турнира по бриджу из протоколов сдач",
    "list the mistakes in a saved deal or match": "разбор ошибок в сохранённой сдаче или партии",
    "from 'cardcore play --save' or cardcore.save": "файл сохранённой игры",
    "whose play": "чью игру разбирать",
    "the first person's, or else 0": "место первого человека, а без людей — 0",
    "FILE.py": "ФАЙЛ",
    "for a game of your own, the file that has RULES": "файл с правилами вашей собственной игры",
    "also draw it, as .html, .svg or .png": "нарисовать разбор в файл '.html', '.svg' или '.png'",
    "print JSON": "вывести данные для программ",
    "{*}; default: {*}": "{}; по умолчанию {}",
    "default: {*}": "по умолчанию {}",
    "en or ru": "'en' или 'ru'",
    "by the locale": "язык системы",
    "the deal": "номер расклада",
    "the last one saved here": "последняя игра, сохранённая в этой папке",
    "a new file to save the game to, and keep at its end": "новый файл, в котором останется игра",
    "an id, or a .py file that has RULES; with --help, lists that game's flags": (
        "название игры или файл с вашей игрой; с --help покажет её параметры"
    ),
    "At the prompt, type a move or 'help'. The game is saved as it goes.": (
        "Вводите ход или «помощь». Игра сохраняется после каждого хода."
    ),
    "show the cards that were seen to enter other hands": "показывать карты, взятые другими",
    "play a whole match, and not one deal": "играть партию, а не одну сдачу",
    "the bots' strength, from 1 to 5": "сила ботов, от 1 до 5",
    "where people sit, as in 2 or 0,2 or none": "места людей: 2, или 0,2, или 'none'",
    "people in all seats": "на всех местах люди",
    "their names, as in Ann,Boris": "их имена, например Аня,Борис",
    "fixes the cards and the bots": "число, которое задаёт карты и ходы ботов",
    "a secure shuffle": "карты тасуются случайно",
    "for a bot's move": "время на ход бота",
    "At the prompt, type what is asked for, or 'help'. The deal is saved as it goes.": (
        "Отвечайте на вопросы или введите «помощь». Сдача сохраняется после каждой записи."
    ),
    "where you sit; seats go clockwise from 0": "ваше место; их считают с нуля, по часовой стрелке",
    "the last seat": "последнее место",
    "who starts, if the rules are not to decide": "кто ходит первым, если не по правилам",
    "for each piece of advice": "сколько симуляций тратить на совет",
    "the same, in time": "сколько секунд тратить на совет",
    "with --simulations, fixes the advice": "вместе с --simulations делает советы повторяемыми",
    "It is {*}.": "Значения: {}.",
}

_LISTS_AND_DEMO = {
    ",": " ",
    "game": "игра",
    "players": "игроков",
    "Expert": "Эксперт",
    "Heuristic": "Эвристика",
    "Durak, seed {}: Expert against Heuristic": "Дурак, расклад {}: Эксперт против Эвристики",
    "{} is turned for trumps.": "Открыт козырь: {}.",
    "No one is the fool.": "Дурака нет.",
    "One of Expert's decisions": "Одно из решений Эксперта",
    "It held {}, facing {}.": "На руке {}, а бить нужно {}.",
    "It held {}.": "На руке {}.",
    "K♦/6♦ covers the six with the king. A pass lays no more cards for now.": (
        "К♦/6♦ значит, что шестёрка побита королём. Пас значит «пока больше не подкидываю»."
    ),
    "A value is the expected payoff: +1 for a win, and -1 for the fool.": (
        "Оценка означает ожидаемый выигрыш: +1 за победу и -1 для дурака."
    ),
    "move": "ход",
    "value": "оценка",
    "visits": "пробы",
    "share": "доля",
    "{} simulations in {} s": "симуляций: {}, за {} с",
    "This machine, on one thread ({})": "Этот компьютер, в один поток",
    "{} search simulations a second, {} random deals a second": (
        "{} симуляций в секунду, {} случайных сдач в секунду"
    ),
}

_ERRORS = {
    "{*} Did you mean {}?": "{} Может быть, {}?",
    "{*} Choose from {*}.": "{} Выберите {}.",
    "{*} Choose another name.": "{} Выберите другое имя.",
    "{*} The game is saved to {} instead.": "{} Игра сохранена в {}.",
    "The game is not being saved. {*}": "Игра не сохраняется. {}",
    "argument GAME: {*}": "{}",
    "argument COMMAND: invalid choice: {} (choose from {})": "Нет команды {}. Есть такие: {}.",
    "argument {}: invalid {} value: {}": "Флагу {0} нужно число, а не {2}.",
    "argument {}: expected one argument": "Флагу {} нужно значение.",
    "argument {}: not allowed with argument {}": "Флаги {} и {} не сочетаются.",
    "the following arguments are required: GAME": "Назовите игру.",
    "unrecognized arguments: {}": "Лишние аргументы: {}",
    "Unknown flag {}.": "Неизвестный флаг {}.",
    "Unknown game {}.": "Неизвестная игра {}.",
    "Name a GAME, or --resume one. 'cardcore list' lists them.": (
        "Назовите игру или продолжите прежнюю: --resume. Список игр: 'cardcore list'."
    ),
    "{} cannot be tracked. These can: {}": (
        "Советник не знает игры '{}'. Он знает дурака, слетелись, короля и игры на взятки."
    ),
    "There is no seat {}: the seats run from 0 to {}.": "Места {} нет: они идут от 0 до {}.",
    "--seat takes one seat, not {}.": "Флагу --seat нужно одно место, а не {}.",
    "--{} takes one seat.": "Флагу --{} нужно одно место.",
    "Two people cannot share a seat.": "Двое не могут сидеть на одном месте.",
    "Give a name for each person: {}, not {}.": "Нужно по имени на человека: {}, а не {}.",
    "A name is 1 to {} printable characters, not {}.": "В имени от 1 до {} знаков; {} не годится.",
    "--pace must be from 0 to {} seconds, not {}.": "Пауза --pace — от 0 до {} секунд, а не {}.",
    # Typed cards.
    "Cannot read {} as a card. Write {}": (
        "Не удалось прочитать {} как карту. Напишите достоинство и масть: Тп, 10ч или Д♠."
    ),
    "Cannot read {} in {} as a rank.": "Не удалось прочитать {} в {} как достоинство.",
    "The hand {} needs four suits, with a dot between each two.": (
        "В руке {} должны быть четыре масти, через точку."
    ),
    "{} has the rank {} twice.": "В {} достоинство '{}' названо дважды.",
    "A hand has at most 13 cards, and {} has {}.": "В руке не больше 13 карт, а названо {1}.",
    "The text holds over {} cards.": "Названо больше {} карт.",
    # Files.
    "Cannot write {}: name a file in a folder that exists.": "Не записать {}: нет такой папки.",
    "Cannot write {}: {*}.": "Не удалось записать {}: {}.",
    "Cannot read {}: {*}.": "Не удалось прочитать {}: {}.",
    "it is not a plain file": "это не обычный файл",
    "No such file or directory": "нет такого файла или папки",
    "Permission denied": "нет прав",
    "Is a directory": "это папка",
    "No space left on device": "на диске нет места",
    "Read-only file system": "диск только для чтения",
    "File name too long": "имя слишком длинное",
    "No file can be named {}.": "Файл нельзя назвать {}.",
    "For a game of your own, give its file: {}.": "Для своей игры укажите её файл: {}.",
    "Saved to {}.": "Сохранено в {}.",
    "There is no file {}.": "Нет файла {}.",
    "Another program is saving to {}.": "В {} сейчас пишет другая программа.",
    "{} exists and is no saved game.": "Файл {} уже есть, и это не сохранённая игра.",
    "{} holds another game, or other moves of this one.": "В {} другая игра или другие ходы этой.",
    "No saved game was found in this folder. Give --resume a FILE.": (
        "В этой папке нет сохранённых игр. Укажите файл после --resume."
    ),
    "{}: The saved game cannot be read. {*}": "{}: сохранённую игру не удалось прочитать. {}",
    "It is empty.": "Файл пуст.",
    "Line {} is not JSON: {}.": "Строка {} испорчена.",
    "It has no format number, so it is not a cardcore game.": "В файле не игра.",
    "{} is a game of {}, not of {}.": "В {} игра '{}', а не '{}'.",
    "{} is a single deal, not a match.": "В {} одна сдача, а не партия.",
    "{} is a bridge event: {} ranks it.": "В {} турнир по бриджу: его итоги покажет {}.",
    "{} follows a real table: {} resumes it.": "В {} запись советника: её продолжит {}.",
    "{} follows no real table: {} resumes it.": "В {} не запись советника: её продолжит {}.",
    "A saved game keeps its options: {} is {}.": "Параметры уже не изменить: '{}' равен {}.",
    "A saved deal keeps its seats, so it takes no --{}.": "Места уже не изменить: уберите --{}.",
    # Values.
    "The language must be {*}, not {}.": "Язык — {}, а не {}.",
    "The level must be {*}, not {}.": "Сила ботов — {}, а не {}.",
    "{} must be {*}, not {}.": "Значение '{}' — {}, а не {}.",
    "{} needs a list of {} to {} items, not {}.": "В '{}' нужен список из {}–{} значений, не {}.",
    "{} needs a dict of up to {} entries, not {}.": "В '{0}' нужна таблица, а не {2}.",
    "{} needs one line of up to {} characters, not {}.": "В '{}' нужно до {} знаков, а не {}.",
    "{} needs {} items, not {}.": "В '{}' нужен список длиной {}, а не {}.",
    "{} needs suits, such as 'SH', not {}.": "В '{}' нужны масти, например ♠♥, а не {}.",
    "Unknown key {} in {}.": "Неизвестный ключ {} в '{}'.",
    "top_trumps: {*}": "{}",
    "order: Cannot read {} as a rank.": "Не удалось прочитать {} как достоинство.",
    "A picture's file must end in {}, not {}.": "Картинку нельзя записать в формате {1}.",
    "Unknown layout {}.": "Неизвестная фигура {}.",
    "{}: A seat is N, E, S or W, not {}.": "В '{}' нужно место: 'N', 'E', 'S' или 'W', а не {}.",
    "contract: Cannot read {} as a contract, {}": "Не удалось прочитать {} как контракт вроде 3бк.",
    "vulnerable: Vulnerability is {}, not {}.": "В зоне — никто, все, 'NS' или 'EW', а не {1}.",
    "A system's name is {*}, not {}. For {}": "Система торговли — {}, а не {}.",
    # Options that do not go together.
    "teams needs 4 or 6 players, not {}.": "Для команд нужно 4 или 6 игроков, а не {}.",
    "deck={} is too small for hand={}.": "Колоды в {} мало, чтобы сдать по {}.",
    "With hand={}, deck={} takes 2 to {} players, not {}.": (
        "Если сдавать по {}, колоды в {} хватит не больше чем на {} игроков, а не на {}."
    ),
    "This game with deck={} takes 2 to {} players, not {}.": (
        "Колоды в {} хватит не больше чем на {} игроков, а не на {}."
    ),
    "redeal needs a hand of at most {} cards, not {}.": (
        "Пересдача возможна, если на руке не больше {} карт, а не {}."
    ),
    "The deal takes {} cards, and the deck has {}.": "Для сдачи нужно карт: {}, а в колоде {}.",
    "{} players can have 1 to {} cards, not {}.": "Игроков {}: каждому можно сдать до {}, а не {}.",
    "{} rows need two decks.": "Для {} рядов нужны две колоды.",
    "carried needs a number for each of the {} seats.": "В --carried нужно по числу на игрока.",
    "carried counts bags, and so {}": "Для --carried в --bid-points нужен ключ 'bag_limit'.",
    "trumps needs a different suit for each of the {} seats.": "Каждому нужна своя козырная масть.",
    "titles gives each seat a different one of {*}.": "Каждому нужно своё звание: {}.",
    "start='play', contract and declarer go together.": "Нужны вместе --contract и --declarer.",
}

# Parts of a sentence. They never fit a whole one, which would come out half translated.
_PARTS = {
    "a whole number from {} to {*}": "целое число от {} до {}",
    "a number above 0, up to a year": "число больше нуля, но не больше года",
    "from {} to {}": "от {} до {}",
    "{*} or {*}": "{} или {}",
    "None, {*}": "'none', {}",
    "None": "'none'",
}

_RUSSIAN = _HELP | _LISTS_AND_DEMO | _ERRORS | _PARTS
_BLANK = re.compile(r"({\*?})")
# Longer text is no message of ours, and matching it could be slow.
_MAX_LENGTH = 2000


def translated(text: str) -> str:
    """The text in the language of the command that is running."""
    if LANGUAGE.get() == "en" or len(text) > _MAX_LENGTH:
        return text
    if text in _RUSSIAN and "{" not in text:
        return _RUSSIAN[text]
    for pattern, blanks, russian in _templates():
        if found := pattern.fullmatch(text):
            parts = zip(blanks, found.groups(), strict=True)
            return russian.format(*(translated(it) if b == "{*}" else it for b, it in parts))
    return text


@functools.cache
def _templates() -> list[tuple[re.Pattern[str], list[str], str]]:
    templates = []
    for english, russian in _RUSSIAN.items():
        pieces = _BLANK.split(english)
        pattern = "(.+)".join(map(re.escape, pieces[::2])) + r"(?<!\.)" * (english in _PARTS)
        templates.append((re.compile(pattern), pieces[1::2], russian))
    return templates
