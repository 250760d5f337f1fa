"""Build a slash command's data from the synced tree, as Discord's client does."""

from tests.standin.world import Upload, User

_SUBCOMMAND, _GROUP, _USER, _ATTACHMENT = 1, 2, 6, 11
_TYPES = {3: str, 4: int, 5: bool, _USER: User, 10: (int, float), _ATTACHMENT: Upload}


def command_data(discord, path, values, *, focus=None):
    """The `data` of an interaction. What the client would not send is a ValueError."""
    names = path.removeprefix("/").split()
    nodes = [_find(discord.commands, names[0])]
    for name in names[1:]:
        nodes.append(_find(nodes[-1].get("options", []), name))
    declared = nodes[-1].get("options", [])
    if any(each["type"] in (_SUBCOMMAND, _GROUP) for each in declared):
        raise ValueError(f"/{path} needs a subcommand")
    missing = [e["name"] for e in declared if e.get("required") and e["name"] not in values]
    if missing and focus is None:
        raise ValueError(f"/{path} needs {missing}")

    resolved, options = {}, []
    for name, value in values.items():
        option = _find(declared, name)
        sent = {"name": name, "type": option["type"]}
        if name != focus:
            sent["value"] = _resolve(discord, _checked(option, value), resolved)
        elif option.get("autocomplete"):
            sent |= {"value": str(value), "focused": True}
        else:
            raise ValueError(f"{name} of /{path} has no autocomplete")
        options.append(sent)
    for node in reversed(nodes[1:]):
        options = [{"name": node["name"], "type": node["type"], "options": options}]
    top = nodes[0]
    return {
        "id": top["id"],
        "name": top["name"],
        "type": 1,
        "options": options,
        "resolved": resolved,
    }


def _find(nodes, name):
    for node in nodes:
        if node["name"] == name:
            return node
    raise ValueError(f"{name} is not among {[node['name'] for node in nodes]}")


def _checked(option, value):
    name = option["name"]
    if choices := option.get("choices"):
        for choice in choices:
            if value in (choice["value"], choice["name"]):
                return choice["value"]
        raise ValueError(f"{value!r} is not a choice of {name}")
    if not isinstance(value, _TYPES[option["type"]]):
        raise ValueError(f"{value!r} is the wrong type for {name}")
    if isinstance(value, str | int | float):
        size, kind = (len(value), "length") if isinstance(value, str) else (value, "value")
        if not option.get(f"min_{kind}", size) <= size <= option.get(f"max_{kind}", size):
            raise ValueError(f"{value!r} is out of bounds for {name}")
    return value


def _resolve(discord, value, resolved):
    if isinstance(value, User):
        key, member = str(value.id), value.member()
        resolved.setdefault("users", {})[key] = member.pop("user")
        if not value.outsider:
            resolved.setdefault("members", {})[key] = member
        return key
    if isinstance(value, Upload):
        key = str(discord.new_id())
        discord.uploads[key] = value
        url = f"{discord.origin}/attachments/{key}"
        resolved.setdefault("attachments", {})[key] = {
            "id": key,
            "filename": value.name,
            "size": len(value.data) if value.size is None else value.size,
            "url": url,
            "proxy_url": url,
        }
        return key
    return value
