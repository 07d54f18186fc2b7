#include "ui/war/NameUsageForm.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/NameForms.h"
#include "ui/war/Form.h"
#include "ui/widgets/Labels.h"

#include <QLineEdit>

namespace warledger {
namespace {

QString exampleOf(const Name& name) {
    const QString brief = name.shortForm();
    const QString first = name.kind() == NameKind::Place || name.kind() == NameKind::Battle
                              ? fill(Text::tr("%1 is on every tongue."), name)
                              : fill(Text::tr("%1 is on the march."), name);
    return first + ' ' + fill(Text::tr("Word has come of %1."), brief.isEmpty() ? name : Name::phrase(brief));
}

} // namespace

QString nameUsageText() {
    return Text::tr("The name in a sentence…");
}

void editNameUsage(Workspace& workspace, const Name& name) {
    const NameKind kind = name.kind();
    const QString& typed = name;
    const Name guessed(kind, typed);
    const NameUsage set = workspace.campaign().nameOf(kind, typed).usage();
    Form form(workspace, fill(Text::tr("“%1” in a sentence"), typed), "nameUsageForm");

    const QString guess = Text::tr("Guess");
    const QString none = Text::tr("None");
    QComboBox* article = form.add(Text::tr("Article"), "article", new QComboBox);
    article->setEditable(true);
    article->addItems({guess, none, Text::tr("the")});
    article->lineEdit()->setMaxLength(limits::nameLength);
    article->setCompleter(nullptr);
    article->setCurrentText(!set.article ? guess : set.article->isEmpty() ? none : *set.article);
    QLineEdit* brief = form.addText(Text::tr("Short form"), "shortForm", guessed.shortForm());
    brief->setMaxLength(limits::nameLength);
    brief->setText(set.shortForm);
    QComboBox* number = form.add(Text::tr("Number"), "number", new QComboBox);
    number->addItems({guess, Text::tr("One: “is”"), Text::tr("Many: “are”")});
    number->setCurrentIndex(!set.plural ? 0 : *set.plural ? 2 : 1);
    auto* example = form.add(Text::tr("It reads"), "example", new PlainLabel);
    example->setWordWrap(true);

    const auto usage = [&] {
        NameUsage chosen{.shortForm = brief->text().simplified()};
        if (const QString word = article->currentText().simplified(); word != guess)
            chosen.article = word == none ? QString("") : word;
        if (number->currentIndex() > 0)
            chosen.plural = number->currentIndex() == 2;
        return chosen;
    };
    const auto showExample = [&] { example->setText(exampleOf(Name(kind, typed, usage()))); };
    QObject::connect(article, &QComboBox::currentTextChanged, &form, showExample);
    QObject::connect(brief, &QLineEdit::textChanged, &form, showExample);
    QObject::connect(number, &QComboBox::currentIndexChanged, &form, showExample);
    showExample();
    form.run(Text::tr("Keep"), [&](Campaign& campaign) {
        setNameUsage(campaign, kind, typed, usage());
        return Status();
    });
}

} // namespace warledger
