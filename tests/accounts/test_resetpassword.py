import io
import json

import pytest
from django.core.management import CommandError, call_command


def test_a_locked_out_admin_gets_a_link_from_the_command_line(client, admin):
    output = io.StringIO()
    call_command("resetpassword", "--json", stdout=output)
    form = client.get(json.loads(output.getvalue())["link"]).url
    client.post(form, {"new_password1": "hashire-9", "new_password2": "hashire-9"})
    assert client.get("/people/").status_code == 200


def test_an_unknown_username_is_answered_with_the_admins(admin):
    with pytest.raises(CommandError, match="The admins are: admin"):
        call_command("resetpassword", "nobody")
