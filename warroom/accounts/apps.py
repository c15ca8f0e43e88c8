from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "warroom.accounts"

    def ready(self) -> None:
        from allauth.socialaccount.signals import pre_social_login

        from warroom.accounts import guards

        pre_social_login.connect(guards.guard_new_link)
