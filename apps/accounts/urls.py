from django.contrib.auth.views import LogoutView, PasswordChangeView
from django.urls import path, reverse_lazy

from apps.accounts import views

change_password = PasswordChangeView.as_view(
    template_name="accounts/password.html", success_url=reverse_lazy("account")
)

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<str:key>/", views.setup, name="setup"),
    path("account/", views.account, name="account"),
    path("account/password/", change_password, name="change-password"),
]
