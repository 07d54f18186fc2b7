#include "ui/systems/tokens/HeroGrid.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/tokens/Choices.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/widgets/Controls.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QPainter>

namespace warledger {

NumberBox* makeAmountBox(const QString& objectName, const QString& accessibleName, QLabel* note,
                         std::function<Status(int)> take) {
    auto* box = named(new NumberBox, objectName, accessibleName);
    box->setRange(0, limits::hp);
    box->setHint(Text::tr("hp"));
    QObject::connect(box, &NumberBox::typed, note, [box, note, take = std::move(take)](int value) {
        const Status status = take(value);
        theme::setTone(note, status ? Tone::Muted : Tone::Danger);
        if (!status) {
            box->markRefused();
            note->setText(status.error().message);
        }
    });
    QObject::connect(box, &NumberBox::reverted, note, [note] {
        note->clear();
        theme::setTone(note, Tone::Muted);
    });
    return box;
}

HeroGrid::HeroGrid(BattleSession& session) : StepView(session), m_grid(new QGridLayout), m_shots(new QVBoxLayout) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(theme::em(0.8), 0, theme::em(0.4), 0);
    column->setSpacing(theme::em(0.3));
    m_grid->setHorizontalSpacing(theme::em(0.6));
    m_grid->setVerticalSpacing(0);
    int widest = 0;
    for (const BattleHero& hero : battle().forces().heroes)
        widest = std::max(widest, fontMetrics().horizontalAdvance(hero.name) + theme::em(hero.stats.pc ? 2.6 : 1.4));
    m_grid->setColumnMinimumWidth(0, std::clamp(widest, theme::em(7), theme::em(11)));
    m_grid->setColumnMinimumWidth(1, theme::em(3.2));
    column->addLayout(m_grid);
    column->addLayout(m_shots);
    column->addStretch();
    addHeading(0, tr("Hero"));
    addHeading(1, tr("hp"));
}

void HeroGrid::addHeading(int column, const QString& text, int stretch) {
    m_grid->addWidget(new PlainLabel(text, TextRole::Small, Tone::Muted), 0, column, Qt::AlignBottom);
    m_grid->setColumnStretch(column, stretch);
}

void HeroGrid::build() {
    m_rows.resize(state().heroes.size());
    int position = 1;
    for (const Side side : bothSides) {
        SideRow& heading = m_sides[side];
        for (HeroIx hero; hero < m_rows.size(); ++hero) {
            if (state().heroes[hero].side != side)
                continue;
            if (!heading.label) {
                heading.position = position++;
                heading.label = new ElidingLabel({}, TextRole::Strong);
                m_grid->addWidget(heading.label, heading.position, 0, 1, -1);
                heading.label->setMinimumHeight(theme::em(1.7));
            }
            heading.lastPosition = position;
            addHero(hero, position++);
        }
    }
}

void HeroGrid::addHero(HeroIx hero, int position) {
    Row& row = m_rows[hero];
    m_order.push_back(hero);
    row.position = position;
    row.name = new ElidingLabel(nameOf(hero));
    row.name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row.marks = new PlainLabel({}, TextRole::Small, Tone::Muted);
    auto* cell = new QHBoxLayout;
    cell->setSpacing(theme::em(0.2));
    cell->addWidget(row.name, 1);
    cell->addWidget(row.marks);
    m_grid->addLayout(cell, position, 0);
    row.name->setMinimumHeight(theme::em(2.5));
    if (state().heroes[hero].tracked) {
        row.hp = new PlainLabel;
        row.hp->setObjectName(fill("hp.%1", hero.value));
        m_grid->addWidget(row.hp, position, 1);
    } else {
        row.down = named(new QCheckBox(tr("Down")), fill("down.%1", hero.value), fill(tr("%1 is down"), nameOf(hero)));
        row.down->setToolTip(toolTipText(tr("The player keeps this hero's hp. Tick when they run out.")));
        connect(row.down, &QCheckBox::clicked, this, [this, hero](bool down) {
            if (!session().tell(session().act(action::SetHp{hero, down ? 0 : state().heroes[hero].maxHp})))
                refresh();
        });
        m_grid->addWidget(row.down, position, 1);
    }
    addRow(hero, position);
}

void HeroGrid::refresh() {
    for (const Side side : bothSides) {
        const QString summary = summaryOf(side);
        if (m_sides[side].label)
            m_sides[side].label->setText(summary.isEmpty() ? sideName(battle(), side)
                                                           : fill("%1 · %2", sideName(battle(), side), summary));
    }
    for (const HeroIx hero : m_order) {
        refreshHero(hero);
        refreshRow(hero);
    }
}

void HeroGrid::refreshHero(HeroIx hero) {
    Row& row = m_rows[hero];
    const tokens::HeroState& now = state().heroes[hero];
    const bool commands = commanderOf(battle(), now.side) == hero;
    row.marks->setText((commands ? QStringLiteral("★") : QString()) + (now.pc ? tr(" PC") : QString()));
    row.marks->setToolTip(commands ? toolTipText(tr("The star marks who commands.")) : QString());
    if (row.hp)
        row.hp->setText(now.isStanding() ? fill("%1/%2", now.hp, now.maxHp) : tr("Down"));
    else
        row.down->setChecked(!now.isStanding());
    if (std::exchange(row.standing, now.isStanding()) != now.isStanding()) {
        theme::setTone(row.name, now.isStanding() ? Tone::Ink : Tone::Muted);
        if (row.hp)
            theme::setTone(row.hp, now.isStanding() ? Tone::Ink : Tone::Danger);
    }

    const bool shoots = m_offersShots && mayShootGeneral(battle(), hero);
    if (shoots && !row.shot) {
        row.shot = makeShot(hero);
        m_shots->addWidget(row.shot);
        tabThrough(*this);
    }
    if (row.shot)
        row.shot->setVisible(shoots);
}

QWidget* HeroGrid::makeShot(HeroIx hero) {
    auto* line = new QWidget;
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins({});
    const QString offer = fill(tr("%1 has a clear shot at the enemy general. Damage:"), nameOf(hero));
    PlainLabel* note = makeNote(tr("Leave it empty for a miss."));
    row->addWidget(new ElidingLabel(offer));
    row->addWidget(makeAmountBox(fill("shot.%1", hero.value), offer, note, [this, hero](int damage) {
        return session().act(action::ShootGeneral{hero, damage});
    }));
    row->addWidget(note, 1);
    return line;
}

void HeroGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    for (const Side side : bothSides) {
        const SideRow& heading = m_sides[side];
        if (!heading.label)
            continue;
        // QGridLayout::cellRect() knows nothing of rows whose height follows their width, but the names fill theirs.
        const auto bottomOf = [this](int position) { return m_grid->itemAtPosition(position, 0)->geometry().bottom(); };
        const QRect top = heading.label->geometry();
        const int height = bottomOf(heading.lastPosition) - top.top() + 1;
        const QColor colour = sideColour(battle(), side);
        painter.fillRect(0, top.top(), width(), height, theme::colour(Tone::Card));
        painter.fillRect(0, top.top(), width(), top.height(), theme::wash(colour));
        for (int position = heading.position + 1; position <= heading.lastPosition; ++position)
            painter.fillRect(0, bottomOf(position), width(), 1, theme::colour(Tone::Line));
        painter.fillRect(0, top.top(), theme::em(0.25), height, theme::legible(colour));
    }
}

} // namespace warledger
