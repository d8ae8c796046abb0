"""QTI 1.2, in the package that Canvas imports."""

import hashlib
import io
import zipfile
from xml.etree.ElementTree import Element

from quizgen.questions.exports.paper import Exported, Paper, add, document, explanation_html


def write(paper: Paper) -> bytes:
    # Canvas replaces a quiz that it has imported under the same identifier.
    name = "quiz_" + hashlib.sha256(" ".join(entry.id for entry in paper.entries).encode()).hexdigest()[:32]
    path = f"{name}/{name}.xml"

    manifest = Element(
        "manifest", identifier=f"{name}_manifest", xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    )
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resource = add(manifest, "resources/resource", identifier=name, type="imsqti_xmlv1p2", href=path)
    add(resource, "file", href=path)

    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    add(add(root, "assessment", ident=name, title=paper.title), "section", ident="root_section")
    items = (_item(entry, paper) for entry in paper.entries)

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("imsmanifest.xml", document(manifest))
        package.writestr(path, document(root, "assessment/section", items))
    return content.getvalue()


def _item(entry: Exported, paper: Paper) -> Element:
    item = entry.item
    element = Element("item", ident=f"question_{entry.id}", title=item.target)
    metadata = add(element, "itemmetadata/qtimetadata")
    for label, value in {"question_type": "multiple_choice_question", "points_possible": "1"}.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", value)

    presentation = add(element, "presentation")
    _add_html(presentation, paper.question_html(item, numbered=False))
    choices = add(
        add(presentation, "response_lid", ident="response1", rcardinality="Single"), "render_choice"
    )
    for index, option in enumerate(paper.options_html(item)):
        _add_html(add(choices, "response_label", ident=f"option_{entry.id}_{index}"), option)

    processing = add(element, "resprocessing")
    add(processing, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    always = add(processing, "respcondition", **{"continue": "Yes"})
    add(always, "conditionvar/other")
    add(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    right = add(processing, "respcondition", **{"continue": "No"})
    add(right, "conditionvar/varequal", f"option_{entry.id}_{item.answer}", respident="response1")
    add(right, "setvar", "100", action="Set", varname="SCORE")
    _add_html(add(add(element, "itemfeedback", ident="general_fb"), "flow_mat"), explanation_html(item))
    return element


def _add_html(parent: Element, html: str) -> None:
    add(parent, "material/mattext", html, texttype="text/html")
