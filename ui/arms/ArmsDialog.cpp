#include "ui/arms/ArmsDialog.h"

#include "core/base/Text.h"
#include "core/campaign/Pictures.h"
#include "core/report/drawing/Emblems.h"
#include "ui/arms/EmblemButton.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/EmblemIcon.h"
#include "ui/widgets/Labels.h"

#include <QFormLayout>
#include <QToolButton>

namespace warledger {

template <class Part>
void ArmsDialog::addChoices(QFormLayout* form, const QString& title, const QString& name, Part Arms::* part) {
    constexpr int across = 10;
    auto* row = new QWidget;
    auto* grid = new QGridLayout(row);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->setColumnStretch(across, 1);
    for (int each = 0; each < enumKeys<Part>().size(); ++each) {
        const auto choice = static_cast<Part>(each);
        const auto chosen = [this, part, choice] {
            Arms arms = m_arms;
            arms.*part = choice;
            return arms.field == m_arms.field ? arms : withField(arms, arms.field);
        };
        auto* button = named(new QToolButton, name + '.' + enumKey(choice), fill("%1: %2", title, label(choice)));
        button->setToolTip(toolTipText(label(choice)));
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setAutoRaise(true);
        button->setIconSize(QSize(1, 1) * theme::em(2.3));
        connect(button, &QToolButton::clicked, this, [this, chosen] {
            m_arms = chosen();
            m_picture.reset();
            refresh();
        });
        m_refreshers.emplace_back([this, button, chosen, part, choice] {
            button->setIcon(emblemIcon({.arms = chosen()}));
            button->setChecked(m_arms.*part == choice);
        });
        grid->addWidget(button, each / across, each % across);
    }
    if constexpr (std::is_same_v<Part, Tincture>) {
        m_refreshers.emplace_back([this, row, part] {
            row->setEnabled((part != &Arms::second || m_arms.division != Division::Plain) &&
                            (part != &Arms::metal || m_arms.charge != Charge::None));
        });
    }
    form->addRow(title, row);
}

ArmsDialog::ArmsDialog(Document& document, ArmyId army, QWidget* parent)
    : QDialog(parent), m_document(document), m_army(army), m_preview(named(new QLabel, "armsPreview", tr("The arms"))),
      m_error(named(new ErrorLine, "armsError", tr("Error"))) {
    const Army& row = *document.campaign().find(army);
    m_arms = row.arms.value_or(armsLike(QColor(row.colour)));
    m_picture = row.picture;
    setObjectName("armsDialog");
    QVBoxLayout* column = makeDialogLayout(this, fill(tr("The arms of %1"), row.name));

    auto* form = new QFormLayout;
    addChoices(form, tr("Field"), "field", &Arms::field);
    addChoices(form, tr("Division"), "division", &Arms::division);
    addChoices(form, tr("Its colour"), "second", &Arms::second);
    addChoices(form, tr("Charge"), "charge", &Arms::charge);
    addChoices(form, tr("Its colour"), "metal", &Arms::metal);

    QPushButton* own = makeButton(tr("My own picture…"), "ownPicture");
    connect(own, &QPushButton::clicked, this, [this] {
        if (const auto picture = choosePicture(this); m_error->check(picture) && *picture) {
            m_picture = *picture;
            refresh();
        }
    });
    QPushButton* none = makeButton(tr("No arms"), "noArms");
    none->setEnabled(!emblemOf(row).isEmpty());
    connect(none, &QPushButton::clicked, this, [this] { store({}, {}); });
    m_preview->setFixedSize(QSize(1, 1) * theme::em(11));
    auto* side = new QVBoxLayout;
    side->addWidget(m_preview);
    side->addStretch();
    side->addWidget(own);
    side->addWidget(none);

    auto* both = new QHBoxLayout;
    both->setSpacing(theme::em(1.2));
    both->addLayout(side);
    both->addLayout(form, 1);
    column->addLayout(both);
    column->addWidget(m_error);
    addDialogButtons(this, tr("Use these arms"));
    refresh();
}

void ArmsDialog::refresh() {
    for (const std::function<void()>& refresher : m_refreshers)
        refresher();
    m_preview->setPixmap(
        emblemIcon({m_picture.value_or(QByteArray()), m_arms}).pixmap(m_preview->size(), devicePixelRatio()));
}

void ArmsDialog::accept() {
    store(m_arms, m_picture);
}

void ArmsDialog::store(std::optional<Arms> arms, const std::optional<QByteArray>& picture) {
    if (m_error->check(m_document.change(fill(tr("Change the arms of %1"), m_document.campaign().nameOf(m_army)),
                                         [&](Campaign& campaign) { return setArms(campaign, m_army, arms, picture); })))
        QDialog::accept();
}

} // namespace warledger
