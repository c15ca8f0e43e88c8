from warroom.pictures.decoding import LIMITS, Limits
from warroom.web.fields import Upload


def picture_field(advice: str = "", limits: Limits = LIMITS) -> Upload:
    """An action calls it `picture`, which is where the decoder's refusals go."""
    field = Upload(max_bytes=limits.file_bytes, help_text=f"{limits} {advice}".strip())
    field.widget.attrs["accept"] = "image/png,image/jpeg,image/webp,image/gif"
    return field
