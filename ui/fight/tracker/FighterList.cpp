#include "ui/fight/tracker/FighterList.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Document.h"
#include "core/view/Words.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Controls.h"

#include <QLineEdit>
#include <QPainter>

namespace warledger {

FighterList::FighterList(BattleSession& session, bool isForDuel)
    : m_session(session), m_isForDuel(isForDuel),
      m_editor(named(new QLineEdit(this), "fighterEntry", tr("A figure or a condition"))) {
    named(this, isForDuel ? "duellists" : "fighters", tr("Fighters"));
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_editor->setMaxLength(limits::nameLength);
    m_editor->setFocusPolicy(Qt::ClickFocus);
    m_editor->installEventFilter(this);
    m_editor->hide();
    connect(&session, &BattleSession::changed, this, &FighterList::refresh);
    refresh();
}

void FighterList::refresh() {
    const std::vector<FighterIx> order =
        tracker().isDuel() == m_isForDuel ? tracker().fight.order() : std::vector<FighterIx>();
    // The rows stay put while initiatives are being typed.
    const bool isTypingOrder = m_column == Column::Initiative && (hasFocus() || m_editor->hasFocus());
    if (!isTypingOrder || !std::ranges::is_permutation(order, m_rows))
        m_rows = order;
    const bool isCursorGone = !m_cursor || std::ranges::count(m_rows, *m_cursor) == 0;
    if (isCursorGone) {
        stopTyping();
        m_cursor = m_rows.empty() ? std::nullopt : std::optional(m_rows.front());
    }
    const std::optional<FighterIx> acting = m_rows.empty() ? std::nullopt : actingFighter(battle());
    if (std::exchange(m_acting, acting) != acting && !isTypingOrder && !(m_isForDuel && isCursorGone) &&
        m_editor->isHidden())
        m_cursor = likelyTarget() ? likelyTarget() : m_cursor;
    describe();
    updateGeometry();
    update();
}

std::optional<FighterIx> FighterList::likelyTarget() const {
    if (!m_acting)
        return std::nullopt;
    std::vector<FighterIx> enemies = m_rows;
    std::erase_if(enemies, [this](FighterIx each) {
        const Fighter& other = tracker().fighters[each];
        return other.foe.side == tracker().fighters[*m_acting].foe.side || isDown(battle(), other);
    });
    if (const auto last = m_lastTargets.find(*m_acting);
        last != m_lastTargets.end() && std::ranges::count(enemies, last->second) > 0)
        return last->second;
    return enemies.empty() ? std::nullopt : std::optional(enemies.front());
}

void FighterList::describe() {
    QStringList lines;
    for (const FighterIx fighter : m_rows) {
        const QString initiative = textOf(fighter, Column::Initiative);
        const QString armour = textOf(fighter, Column::Armour);
        lines << dotted({fill("%1 %2", QString(letterOf(fighter)), textOf(fighter, Column::Name)),
                         initiative.isEmpty() ? QString() : fill(tr("initiative %1"), initiative),
                         armour.isEmpty() ? QString() : fill(tr("AC %1"), armour), textOf(fighter, Column::Hp),
                         conditionsOf(fighter), attackOf(fighter), fighter == m_acting ? tr("acting") : QString(),
                         fighter == m_cursor ? tr("marked") : QString()});
    }
    setAccessibleDescription(lines.join('\n'));
}

QChar FighterList::letterOf(FighterIx fighter) const {
    // T leads back to the battle.
    static const QString letters = "ABCDEFGHIJKLMNOPQRSUVWXYZ";
    const std::vector<FightMember>& members = tracker().fight.members;
    const auto position = std::ranges::find(members, fighter, &FightMember::fighter) - members.begin();
    return position < letters.size() ? letters[position] : QChar(' ');
}

int FighterList::flipped(int armour) const {
    return m_session.document().campaign().settings().descendingAc
               ? flipArmourScale(armour, armourBase(battle().setup().houseRules))
               : armour;
}

QString FighterList::textOf(FighterIx fighter, Column column) const {
    const Fighter& who = tracker().fighters[fighter];
    if (column == Column::Name)
        return nameOf(battle(), who);
    if (column == Column::Armour)
        return who.foe.ac ? figureText(flipped(*who.foe.ac)) : QString();
    if (const std::optional<int> initiative = tracker().fight.find(fighter)->initiative; column == Column::Initiative)
        return initiative ? figureText(*initiative) : QString();
    if (isDown(battle(), who))
        return tr("Down");
    if (!who.hero)
        return who.foe.hp       ? fill("%1/%2", *who.foe.hp - who.damage, *who.foe.hp)
               : who.damage > 0 ? signedText(-who.damage)
                                : QString();
    const HeroStats& stats = battle().forces().heroes[*who.hero].stats;
    return stats.tracked ? fill("%1/%2", battle().suppliesOf(*who.hero).hp, stats.maxHp) : tr("sheet");
}

QString FighterList::attackOf(FighterIx fighter) const {
    const std::optional<HeroIx> hero = tracker().fighters[fighter].hero;
    if (!hero)
        return {};
    const int attack = battle().forces().heroes[*hero].stats.attack;
    return m_session.document().campaign().settings().descendingAc ? fill(tr("THAC0 %1"), flipped(attack))
                                                                   : fill(tr("attack %1"), signedText(attack));
}

QString FighterList::conditionsOf(FighterIx fighter) const {
    QStringList texts;
    for (const FightCondition& condition : tracker().fight.find(fighter)->conditions)
        texts << conditionText(tracker().fight, condition);
    return joinedInOrder(texts, ", ");
}

double FighterList::scale() const {
    return m_isForDuel && width() > theme::em(44, *this) ? 1.5 : 1;
}

int FighterList::leastHeight(FighterIx fighter) const {
    return theme::em(scale() * (conditionsOf(fighter).isEmpty() ? 1.7 : 2.7), *this);
}

int FighterList::headHeight() const {
    return theme::em(1.2, *this);
}

QSize FighterList::minimumSizeHint() const {
    int height = headHeight();
    for (const FighterIx fighter : m_rows)
        height += leastHeight(fighter);
    return {theme::em(15), height};
}

std::vector<QRect> FighterList::rowRects() const {
    const int spare = (height() - minimumSizeHint().height()) / std::max(1, static_cast<int>(m_rows.size()));
    const int extra = std::clamp(spare, 0, theme::em(m_isForDuel ? 7 : 0.8, *this));
    std::vector<QRect> rects;
    int top = headHeight();
    for (const FighterIx fighter : m_rows)
        top = rects.emplace_back(0, top, width(), leastHeight(fighter) + extra).bottom() + 1;
    return rects;
}

QRect FighterList::cellRect(const QRect& row, Column column) const {
    const auto em = [this](double count) { return theme::em(count * scale(), *this); };
    const std::array edges{em(1.9), em(4.1), width() - em(6.9), width() - em(4.7), width() - em(0.2)};
    constexpr std::array<std::size_t, 4> places{0, 2, 3, 1};
    const std::size_t place = places.at(static_cast<std::size_t>(column));
    return {edges.at(place), row.top(), edges.at(place + 1) - edges.at(place), row.height()};
}

QRect FighterList::cursorRow() const {
    const auto found = std::ranges::find_if(m_rows, [this](FighterIx each) { return each == m_cursor; });
    return found == m_rows.end() ? QRect() : rowRects()[static_cast<std::size_t>(found - m_rows.begin())];
}

void FighterList::paintEvent(QPaintEvent* /*event*/) {
    if (m_rows.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setLayoutDirection(Qt::LeftToRight);
    painter.setFont(theme::font(TextRole::Small, *this));
    painter.setPen(theme::colour(Tone::Muted));
    for (const auto& [column, title] : {std::pair(Column::Initiative, tr("Init")), std::pair(Column::Armour, tr("AC")),
                                        std::pair(Column::Hp, tr("hp"))})
        painter.drawText(cellRect({0, 0, width(), headHeight()}, column), Qt::AlignCenter, title);
    for (std::size_t each = 0; const QRect& row : rowRects())
        paintRow(painter, row.adjusted(0, 0, 0, m_isForDuel ? -theme::em(0.3, *this) : -1), m_rows[each++]);
}

void FighterList::paintRow(QPainter& painter, const QRect& row, FighterIx fighter) const {
    const auto em = [this](double count) { return theme::em(count * scale(), *this); };
    const Fighter& who = tracker().fighters[fighter];
    const QColor colour = sideColour(battle(), who.foe.side);
    const bool down = isDown(battle(), who);
    const bool acts = fighter == m_acting;
    painter.setPen(acts ? QPen(theme::colour(Tone::Ink), 1.5) : QPen(theme::colour(Tone::Line)));
    painter.setBrush(acts ? theme::wash(colour) : theme::colour(down ? Tone::Paper : Tone::Card));
    painter.drawRoundedRect(QRectF(row).adjusted(1, 0.75, -1, -0.75), em(0.3), em(0.3));

    const QRect key(em(0.3), row.center().y() - em(0.6) + 1, em(1.3), em(1.2));
    painter.setPen(Qt::NoPen);
    painter.setBrush(down ? theme::colour(Tone::Edge) : colour);
    painter.drawRoundedRect(key, em(0.25), em(0.25));
    painter.setFont(theme::font(TextRole::Small, *this, scale()));
    painter.setPen(theme::inkOn(painter.brush().color()));
    painter.drawText(key, Qt::AlignCenter, letterOf(fighter));

    for (const Column column : {Column::Initiative, Column::Armour, Column::Hp}) {
        const QRect cell = cellRect(row, column);
        if (fighter == m_cursor && column == m_column) {
            painter.setPen(hasFocus() ? QPen(theme::colour(Tone::Accent), 2) : QPen(Qt::NoPen));
            painter.setBrush(theme::colour(Tone::Selection));
            const int margin = std::max(2, (cell.height() - em(2)) / 2);
            painter.drawRoundedRect(cell.adjusted(0, margin, 0, -margin), em(0.25), em(0.25));
        }
        const QString text = textOf(fighter, column);
        const bool isHp = column == Column::Hp;
        painter.setFont(theme::font(isHp && text.size() < 8 ? TextRole::Strong : TextRole::Body, *this, scale()));
        painter.setPen(theme::colour(text.isEmpty() ? Tone::Edge
                                     : down         ? (isHp ? Tone::Danger : Tone::Muted)
                                                    : Tone::Ink));
        painter.drawText(cell, Qt::AlignCenter, text.isEmpty() ? QString("–") : text);
    }

    QRect name = cellRect(row, Column::Name).adjusted(em(0.3), 0, -em(0.2), 0);
    const int full = who.hero ? battle().forces().heroes[*who.hero].stats.maxHp : who.foe.hp.value_or(0);
    if (full > 0 && !down && (!who.hero || battle().forces().heroes[*who.hero].stats.tracked)) {
        const int hp = who.hero ? battle().suppliesOf(*who.hero).hp : full - who.damage;
        const int thickness = std::max(2, row.height() / 12);
        QRect bar(name.left(), row.bottom() - 2 * thickness + 1, name.width(), thickness);
        painter.fillRect(bar, theme::colour(Tone::Line));
        bar.setWidth(std::max(1, bar.width() * std::min(hp, full) / full));
        painter.fillRect(bar, theme::colour(3 * hp > full ? Tone::Good : Tone::Danger));
        name.setBottom(bar.top());
    }
    if (const QString conditions = conditionsOf(fighter); !conditions.isEmpty()) {
        painter.setFont(theme::font(TextRole::Small, *this, scale()));
        painter.setPen(theme::colour(Tone::Warning));
        const QRect under = name.adjusted(0, name.height() / 2, 0, 0);
        painter.drawText(under, Qt::AlignTop,
                         painter.fontMetrics().elidedText(conditions, Qt::ElideRight, under.width()));
        name.adjust(0, std::max(0, name.height() / 2 - em(1.3)), 0, -name.height() / 2);
    }
    if (who.foe.hidden) {
        theme::icon("hidden", Tone::Accent).paint(&painter, name.adjusted(name.width() - em(1), 0, 0, 0));
        name.adjust(0, 0, -em(1.2), 0);
    }
    QFont font = theme::font(acts ? TextRole::Strong : TextRole::Body, *this, scale());
    font.setStrikeOut(down);
    painter.setFont(font);
    painter.setPen(theme::colour(down ? Tone::Muted : Tone::Ink));
    // Foes of one kind differ only at the end of their names.
    painter.drawText(name, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(m_isForDuel ? dotted({nameOf(battle(), who), attackOf(fighter)})
                                                                  : QString(nameOf(battle(), who)),
                                                      who.hero ? Qt::ElideRight : Qt::ElideMiddle, name.width()));
}

} // namespace warledger
