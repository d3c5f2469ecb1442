import stat

from pipeline.runtime.resources import SETTING, Resource


def test_only_the_owner_can_write_what_is_kept(tmp_path, monkeypatch):
    async def unpack(_, folder):
        (folder / "lib/words").mkdir(parents=True)
        for name in ("lib/words/index", "lib/unused"):
            (folder / name).write_text("x")
            (folder / name).chmod(0o666)

    monkeypatch.setenv(SETTING, str(tmp_path))
    monkeypatch.setattr(Resource, "_download", unpack)
    (resource := Resource("data", "1", "00", 1, keep=("lib/words",))).fetch()
    assert [path.name for path in resource.path.glob("[!.]*")] == ["words"]
    assert stat.S_IMODE((resource.path / "words/index").stat().st_mode) == 0o644
