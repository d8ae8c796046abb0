from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.urls import path

from quizgen.accounts.views import entry, own, people

app_name = "accounts"
urlpatterns = [
    path("login/", entry.LogIn.as_view(), name="login"),
    path("logout/", login_not_required(auth_views.LogoutView.as_view(next_page="home")), name="logout"),
    path("sign-up/", entry.sign_up, name="sign_up"),
    path("welcome/<slug:token>/", entry.create_first_admin, name="first_admin"),
    path("invitation/<slug:token>/", entry.accept_invitation, name="invitation"),
    path("reset/<slug:uidb64>/<slug:token>/", entry.Reset.as_view(), name="reset"),
    path("account/", own.account, name="account"),
    path("account/password/", own.change_password, name="password"),
    path("people/", people.people, name="people"),
    path("people/sign-up/", people.allow_sign_up, name="allow_sign_up"),
    path("people/<int:pk>/reset/", people.reset_link, name="reset_link"),
    path("people/<int:pk>/access/", people.change_access, name="access"),
    path("people/invitations/<int:pk>/withdraw/", people.withdraw_invitation, name="withdraw"),
]
