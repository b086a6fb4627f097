"""How a notebook asks a thing for its picture."""


class Drawn:
    """The base of whatever `cardcore.pictures` can draw. That is imported when first needed."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        from cardcore import pictures

        return pictures.svg(self)

    def _repr_html_(self) -> str:
        from cardcore import pictures

        return pictures.html(self)
