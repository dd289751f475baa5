"""Fills in a PDF as a player would, with the form filler of PDFium."""

import ctypes
from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium


def _text(getter, *arguments):
    buffer = (ctypes.c_ushort * (getter(*arguments, None, 0) // 2))()
    getter(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le").rstrip("\0")


def _widgets(document):
    for page in document:
        for number in range(pdfium.FPDFPage_GetAnnotCount(page)):
            annotation = pdfium.FPDFPage_GetAnnot(page, number)
            label = _text(pdfium.FPDFAnnot_GetFormFieldAlternateName, document.formenv, annotation)
            yield page, annotation, label
            pdfium.FPDFPage_CloseAnnot(annotation)


def _opened(path):
    document = pypdfium2.PdfDocument(path.read_bytes())
    document.init_forms()
    return closing(document)


def fields(path):
    """Returns each field's value by its label."""
    with _opened(path) as document:
        return {
            label: _text(pdfium.FPDFAnnot_GetFormFieldValue, document.formenv, annotation)
            for _, annotation, label in _widgets(document)
        }


def fill(source, target, answers, flags=0):
    """Types each text over what the box with that label holds, and taps each one given as True."""
    left = dict(answers)
    with _opened(source) as document:
        form = document.formenv
        for page, annotation, label in _widgets(document):
            if (answer := left.pop(label, None)) is None:
                continue
            assert pdfium.FORM_SetFocusedAnnot(form, annotation)
            if answer is True:
                pdfium.FORM_OnChar(form, page, ord(" "), 0)
            else:
                typed = ctypes.create_string_buffer(f"{answer}\0".encode("utf-16-le"))
                pdfium.FORM_SelectAllText(form, page)
                pdfium.FORM_ReplaceSelection(form, page, ctypes.cast(typed, pdfium.FPDF_WIDESTRING))
            pdfium.FORM_ForceToKillFocus(form)
        assert not left, f"There is no such box: {left}"
        document.save(target, flags=flags)
    return target


def flatten(source, target):
    with _opened(source) as document:
        for page in document:
            pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
        document.save(target)
    return target


def ticks(label, of, *numbers):
    return {f"{label}: {number} of {of}": True for number in numbers}
