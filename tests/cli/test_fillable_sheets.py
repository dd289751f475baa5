from tests.formats.pdf_form.pdfium_player import fill, flatten
from tests.support import record


def test_a_fillable_sheet_goes_out_and_is_imported_once(qapp, run, example, tmp_path):
    db, sent = example.file.path, tmp_path / "Dana.pdf"
    names = ("--name", "Dana Okafor", "--name", "The Dead")
    code, out, err = run("sheets", sent, "--fillable", *names, db=db)
    assert code == 0 and "1 fillable sheet" in out and "Left out 1 monster" in err
    first = fill(sent, tmp_path / "first.pdf", {"New gear 1": "Верёвка"})
    second = fill(first, tmp_path / "second", {"New gear 2": "Épée"})
    assert "Верёвка" in run("import", second, db=db)[1]
    assert "may be an older copy" in run("import", first, db=db)[1]
    assert run("import", second, db=db)[1] == "0 new, 0 changed, 1 the same, 0 in conflict.\n"
    example.refresh()
    carried = [copy.item.name for copy in record(example, "Dana Okafor").inventory]
    assert carried[-2:] == ["Верёвка", "Épée"] and carried.count("Верёвка") == 1
    code, _, err = run("import", flatten(second, tmp_path / "flat.pdf"), db=db)
    assert code == 1 and "flattened" in err
