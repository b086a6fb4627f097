"""What the command line itself says, in each language of `cardcore.words`."""

from collections.abc import Mapping

COMMANDS = {
    word: command
    for command, others in {
        "auto": ("авто",),
        "claim": ("заявить",),
        "concede": ("сдаться",),
        "concede match": ("сдать партию",),
        "help": ("?", "помощь"),
        "hint": ("совет", "подсказка"),
        "look": ("стол",),
        "moves": ("ходы",),
        "quit": ("q", "exit", "выход"),
        "review": ("разбор",),
        "rules": ("правила",),
        "save": ("сохранить",),
        "sheet": ("score", "счёт", "счет"),
        "undo": ("u", "назад"),
    }.items()
    for word in (command, *others)
}

_ENGLISH = {
    "welcome": "{}. Type a move, or 'help'.",
    "help": """\
Type a move as it is listed, with letters for suits: 7c, 10h, qs. Several moves
may share a line. A card, a number or the start of a word is enough, if it can
mean only one move.
  moves        what each move does        hint   ask the strongest bot
  undo         take back your last move   look   draw the table again
  sheet        the match's score sheet    rules  the game's rules
  concede      give up the deal           review go over your play
  save [FILE]  save, and play on          quit   save and leave; so does Ctrl-C""",
    "patience help": """\
  auto         make every move that cannot hurt
7h>3 moves 7♥, with all that lies on it, to column 3, and 7h>f to a foundation.
7h+6c removes a pair. A free card has a star, or an apostrophe if it is a twin.""",
    "match help": "  concede match  give up the whole match; 'review' goes over the last deal",
    "claim help": "  claim [N]    claim all the tricks that are left, or N of them",
    "reviewing": "Reviewing",
    "offer review": "Type 'review' to go over your play, or press Enter to leave. ",
    "no safe move": "No move is sure to be safe.",
    "bot": "Bot {}",
    "you": "{} (you)",
    "yours": "you",
    "deal": "deal {}",
    "last trick": "last trick",
    "layer": "layer {}",
    "known": "with {}",
    "your hand": "Your hand:",
    "choices": "Moves:",
    "hand over": "{}, press Enter when no one else is looking. ",
    "hint": "Hint: {}",
    "why": "It {}.",
    "did you mean": "Did you mean '{}'?",
    "undone": "Taken back.",
    "nothing to undo": "There is no move of yours to take back.",
    "lost": "Type 'undo' to try another way or 'review' to see why, or press Enter to leave. ",
    "no sheet": "A single deal has no sheet. Start with --match to keep one.",
    "no rules": "See 'cardcore rules trick_game'.",
    "saved": "Saved. To go on: cardcore play --resume {}",
    "won by you": "You win!",
    "match won by": "The match is won by {}.",
}

_RUSSIAN = {
    "welcome": "{}. Введите ход или «помощь».",
    "help": """\
Вводите ход так, как он записан в списке, а масти — буквами: 7т, 10ч, Дп, Вб.
В одной строке можно ввести несколько ходов. Хватит карты, числа или начала
слова, если подходит только один ход.
  ходы              что значит каждый ход   совет    спросить сильнейшего бота
  назад             взять свой ход назад    стол     показать стол ещё раз
  счёт              запись партии           правила  правила игры
  сдаться           отдать эту сдачу        разбор   найти свои ошибки
  сохранить [ФАЙЛ]  сохранить игру          выход    сохранить и выйти""",
    "patience help": """\
  авто              сделать все ходы, которые не могут повредить
7ч>3 перекладывает 7♥ со всем, что на ней лежит, в столбец 3, а 7ч>дом — в дом.
7ч+6т убирает пару. Свободная карта помечена звёздочкой, её двойник — штрихом.""",
    "match help": "  сдать партию      отдать всю партию; «разбор» разбирает прошлую сдачу",
    "claim help": "  заявить [ЧИСЛО]   заявить все оставшиеся взятки или столько из них",
    "reviewing": "Разбор",
    "offer review": "Введите «разбор», чтобы найти свои ошибки, или нажмите «Ввод» для выхода. ",
    "no safe move": "Заведомо безопасных ходов нет.",
    "bot": "Бот {}",
    "you": "{} (вы)",
    "yours": "вы",
    "deal": "сдача {}",
    "last trick": "прошлая взятка",
    "layer": "слой {}",
    "known": "есть {}",
    "your hand": "Ваши карты:",
    "choices": "Ходы:",
    "hand over": "{}, нажмите «Ввод», когда остальные отвернутся. ",
    "hint": "Совет: {}",
    "why": "Этот ход {}.",
    "did you mean": "Может быть, «{}»?",
    "undone": "Ход взят назад.",
    "nothing to undo": "Вы ещё не ходили.",
    "lost": "Введите «назад» или «разбор», либо нажмите «Ввод» для выхода. ",
    "no sheet": "В одной сдаче запись не ведётся. Для партии нужен флаг --match.",
    "no rules": "См. «cardcore rules trick_game».",
    "saved": "Сохранено. Продолжить: cardcore play --resume {}",
    "won by you": "Вы выиграли!",
    "match won by": "Победа в партии: {}.",
}


def phrases(language: str) -> Mapping[str, str]:
    return {"en": _ENGLISH, "ru": _RUSSIAN}[language]
