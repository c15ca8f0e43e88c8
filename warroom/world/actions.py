from warroom.world_pages.actions import setting_field

__all__ = ["setting_field"]
