"""`hall completion`

click's own completion starts Python and loads a command's libraries at every press of Tab, and
does not work in the bash of macOS. These scripts hold all the words, so they answer at once.
"""

import shlex
from collections.abc import Iterator
from typing import TypeAlias

import click

from hall.cli import main
from judge.puzzles.genres import genre_ids

Tree: TypeAlias = dict[str, click.Command]
"""Each command under the words that call it, such as `hall booklet add`."""

_BASH = """\
_hall() {{
    local typed=${{COMP_WORDS[COMP_CWORD]}} last=${{COMP_WORDS[COMP_CWORD-1]}}
    local called=hall offer= i
    for ((i = 1; i < COMP_CWORD; i++)); do
        case "$called ${{COMP_WORDS[i]}}" in
            {commands}) called="$called ${{COMP_WORDS[i]}}" ;;
        esac
    done
    case "$called:$last:$typed" in
{cases}
    esac
    COMPREPLY=($(compgen -W "$offer" -- "$typed"))
}}
complete -o default -F _hall hall"""

_ZSH = """\
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }
autoload -Uz bashcompinit && bashcompinit
"""

_FISH = """\
function __hall_is
    set -l called hall
    for word in (commandline -opc)[2..-1]
        contains -- "$called $word" {commands}; and set called "$called $word"
    end
    test "$called" = "$argv"
end
complete -c hall -e"""


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print a script with which Tab completes commands, options, paths, presets and genres.

    \b
    bash: hall completion bash > ~/.hall.bash; echo '. ~/.hall.bash' >> ~/.bashrc
    zsh:  hall completion zsh > ~/.hall.zsh; echo '. ~/.hall.zsh' >> ~/.zshrc
    fish: hall completion fish > ~/.config/fish/completions/hall.fish

    Write the file again after an upgrade.
    """
    tree = command_tree()
    click.echo("\n".join(_fish(tree)) if shell == "fish" else _ZSH * (shell == "zsh") + _bash(tree))


def command_tree(called: str = "hall", root: click.Command = main) -> Tree:
    tree = {called: root}
    for name, child in _children(root).items():
        tree |= command_tree(f"{called} {name}", child)
    return tree


def _children(parent: click.Command) -> dict[str, click.Command]:
    if not isinstance(parent, click.Group):
        return {}
    context = click.Context(parent)
    found = {name: parent.get_command(context, name) for name in parent.list_commands(context)}
    return {name: child for name, child in found.items() if child}


def _options(of: click.Command) -> list[click.Option]:
    every = of.get_params(click.Context(of))
    return [it for it in every if isinstance(it, click.Option) and not it.hidden]


def _choices(parameter: click.Parameter) -> list[str]:
    if isinstance(parameter.type, click.Choice):
        items = parameter.type.shell_complete(click.Context(main), parameter, "")
        return [it.value for it in items]
    return genre_ids() if "--genre" in parameter.opts else []


def _arguments(of: click.Command) -> list[str]:
    """With no words to offer, the shell completes paths."""
    arguments = (it for it in of.params if isinstance(it, click.Argument))
    return [*_children(of), *(word for it in arguments for word in _choices(it))]


def _bash(tree: Tree) -> str:
    offers: dict[str, list[str]] = {}
    for called, it in tree.items():
        options = _options(it)
        for option in options:
            if words := _choices(option):
                offers["|".join(f"'{called}:{flag}:'*" for flag in option.opts)] = words
        offers[f"'{called}:'*:-*"] = [f for o in options for f in (*o.opts, *o.secondary_opts)]
        if words := _arguments(it):
            offers[f"'{called}:'*"] = words
    cases = (f"        {at}) offer={shlex.quote(' '.join(it))} ;;" for at, it in offers.items())
    return _BASH.format(commands="|".join(map(shlex.quote, tree)), cases="\n".join(cases))


def _fish(tree: Tree) -> Iterator[str]:
    yield _FISH.format(commands=shlex.join(tree))
    for called, it in tree.items():
        start = ["complete", "-c", "hall", "-n", f"__hall_is {called}"]
        if words := _arguments(it):
            yield shlex.join([*start, "-f", "-a", " ".join(words)])
        for option in _options(it):
            line = [*start, "-d", (option.help or "").replace("\\", "\\\\")]
            for flag in (*option.opts, *option.secondary_opts):
                line += ["-l" if flag.startswith("--") else "-s", flag.lstrip("-")]
            if words := _choices(option):
                line += ["-x", "-a", " ".join(words)]
            elif not option.is_flag:
                line.append("-r")
            yield shlex.join(line)
