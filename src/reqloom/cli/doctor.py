import typer

from reqloom.cli import options


def doctor(
    engine: options.Engine = None,
    model: options.Model = None,
    adapter: options.Adapter = None,
    server: options.Server = None,
    allow_remote: options.AllowRemote = None,
    plantuml: options.PlantUml = None,
    offline: options.Offline = None,
) -> None:
    """Say what works, and how to mend what does not. It downloads nothing."""
    from reqloom.commands import doctor as command
    from reqloom.settings import load_settings

    settings = load_settings(
        engine=engine,
        model=model,
        adapter=adapter,
        servers=server,
        allow_remote=allow_remote,
        plantuml=plantuml,
        offline=offline,
    )
    diagnoses = command.doctor(settings)
    for diagnosis in diagnoses:
        detail = diagnosis.detail.replace("\n  ", "\n" + " " * 22)
        print(f"{'ok' if diagnosis.works else 'FAIL':<6}{diagnosis.part:<16}{detail}")
    if not all(diagnosis.works for diagnosis in diagnoses):
        raise typer.Exit(1)
