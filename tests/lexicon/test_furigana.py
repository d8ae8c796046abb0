import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import furigana, ruby
from lexicon.sudachi import analyse


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("予約を取り消す", "予約《よやく》を取《と》り消《け》す"),
        ("好きです", "好《す》きです"),
        ("私は何を言う", "私《わたし》は何《なに》を言《い》う"),
        ("何ですか", "何《なん》ですか"),
        ("海が深い。", "海《うみ》が深《ふか》い。"),
        ("興味深い話", "興味《きょうみ》深《ぶか》い話《はなし》"),
        ("品質高い店", "品質《ひんしつ》高《たか》い店《みせ》"),
        ("三本買う", "三《さん》本《ぼん》買《か》う"),
        ("3本と2日と5万円", "3本《ぼん》と｜2日《ふつか》と5万《まん》円《えん》"),
        ("三年二組", "三《さん》年《ねん》二《に》組《くみ》"),
        ("第一話", "第一《だいいち》話《わ》"),
        ("来月、何か月も", "来月《らいげつ》、何《なん》か月《げつ》も"),
        ("一月かかる", "一月《ひとつき》かかる"),
        ("言い訳をする", "言《い》い訳《わけ》をする"),
        ("用意（する）", "用意《ようい》（する）"),
    ],
)
def test_readings_cover_kanji_only(text, marked):
    assert furigana.annotate(text) == marked


@given(st.text("山川の日本語を読むカタカナab1 、。…\n一十百何数人分中方言,.０〇（）", max_size=60))
def test_furigana_never_changes_the_text(text):
    assert ruby.plain(furigana.annotate(text)) == text


PARTS = st.lists(st.sampled_from(["一", "日", "大", "掃除", "3", "｜", "を", "した", "｜中《なか》"])).map(
    "".join
)


@given(PARTS, PARTS, PARTS)
def test_completing_keeps_each_part_and_the_readings_that_it_had(before, word, after):
    parts = before, word, after
    completed = furigana.completed(parts)
    assert list(map(ruby.plain, completed)) == list(map(ruby.plain, parts))
    for part, whole in zip(parts, completed, strict=True):
        assert {one for one in ruby.by_start(part).items() if one[1][1]} <= ruby.by_start(whole).items()
    assert furigana.completed_inside(*parts) == completed[1]


@pytest.mark.parametrize("given", ["徹底《てってい》的に", "徹底｜的《てき》に"])
def test_the_rest_of_a_word_is_read_beside_a_reading_that_was_given(given):
    assert furigana.completed([given]) == ["徹底《てってい》的《てき》に"]


def test_so_is_the_rest_of_a_compound_that_is_underlined_in_part():
    assert furigana.completed(["高校の", "演劇《えんげき》", "部だ。"])[2] == "部《ぶ》だ。"


def test_a_number_too_long_for_the_notation_gets_no_reading():
    text = "一万" * 30 + "円です。"
    assert ruby.plain(furigana.annotate(text)) == ruby.plain(furigana.completed([text])[0]) == text


def test_joining_keeps_a_reading_off_the_kanji_before_it():
    assert ruby.segments(ruby.join("三本", "買《か》う")) == [("三本", ""), ("買", "か"), ("う", "")]


def cases(text):
    return [case.split(":") for case in text.split()]


def spoken(text):
    return ruby.spoken(furigana.annotate(text))


@pytest.mark.parametrize(
    ("text", "said"),
    cases(
        """一匹:いっぴき 六杯:ろっぱい 四本:よんほん 何本:なんぼん 千本:せんぼん 四分:よんぷん
        八冊:はっさつ 六冊:ろくさつ 三階:さんがい 一回:いっかい 三百枚:さんびゃくまい
        八千六百円:はっせんろっぴゃくえん 四円:よえん 四時:よじ 九時半:くじはん 七月:しちがつ
        二日:ふつか 二十日:はつか 二十四日:にじゅうよっか 十日間:とおかかん 一人:ひとり 四人:よにん
        十一人:じゅういちにん 八つ:やっつ 二箱:ふたはこ 六か月:ろっかげつ 一週間:いっしゅうかん
        三十分:さんじゅっぷん 三分の一:さんぶんのいち 二〇二四年:にせんにじゅうよねん
        数百年後:すうひゃくねんご 二十歳:はたち 何曜日:なんようび 一列に:いちれつに 10分:10ぷん
        1,000本:1,000ぼん 二、三日:に、さんにち 数日後:すうじつご 何種類:なんしゅるい"""
    ),
)
def test_numbers_and_counters_change_each_other(text, said):
    assert spoken(text) == said


@pytest.mark.parametrize(
    ("text", "said"),
    cases(
        """大掃除をする:おおそうじをする 北極星:ほっきょくせい いつの間にか:いつのまにか
        人気者:にんきもの 曽祖父:そうそふ 今日は晴れだ:きょうははれだ 男達:おとこたち
        彼の方へ:かれのほうへ 北の方では:きたのほうでは あり得ない:ありえない 使い勝手:つかいがって

        薬が効いた:くすりがきいた この箱を:このはこを 貿易会社:ぼうえきがいしゃ
        やめるよう会社に:やめるようかいしゃに 今なら十分間に合う:いまならじゅうぶんまにあう"""
    ),
)
def test_a_compound_is_read_as_the_dictionary_has_it_and_a_likeness_is_not(text, said):
    assert spoken(text) == said


@pytest.mark.parametrize(
    ("text", "word"),
    cases(
        """一日中雨が降っていた。:雨《あめ》 一日中雨が降っていた。:いちにちじゅう
        毎月一日は休みです。:ついたち 一日かかった。:いちにち 辛い料理が好きだ。:からい
        カレー屋の仕事は辛い。:つらい 方々の木立が見える。:ほうぼう
        辛い経験をした。:つらい 人気のない道を歩いた。:ひとけ 日本中で人気がある。:にほんじゅうでにんき
        店が開いている。:あいて 会議を開いた。:ひらいた 木の下で休む。:した お腹が空いた。:すいた
        席が空いた。:あいた 一昨日映画を見た。:おととい 先生は上品な方だ。:かた 早い方がいい。:ほう
        読み方を習う。:かた 駅まで十分かかる。:じゅっぷん 十分な量だ。:じゅうぶん 京都へ行った。:いった
        調査を行った。:おこなった 牛の角は硬い。:つの 角を右に曲がる。:かど 三日後に会う。:みっかご
        食事の後で会う。:あと 何もない。:なにも 会議中です。:ちゅう"""
    ),
)
def test_the_context_chooses_among_readings(text, word):
    assert word in spoken(text) + furigana.annotate(text)


@pytest.mark.parametrize(
    ("text", "word"),
    cases(
        """まず夜の過ごし方を見直す。:すごしかた 光の入り方がいい。:はいりかた 明け方に帰る。:あけがた
        走り出そうとした。:だそう 涙が出そうだ。:でそう 運転手付きの車:うんてんしゅつき
        慣れた手付きで切る。:てつき 現在店を開いている。:みせ 大型店ができた。:てん
        娘は、今学校で学ぶ。:いま 今大会で勝つ。:こんたいかい 飼育係が来た。:がかり 係の人:かかり
        読書好きな人:ずき 一番好きな人:すき 仕事を得るには:える 起こり得る事故:うる
        最後の一行は短い。:いちぎょう 大統領の一行が着いた。:いっこう 草や木の葉:きのは
        展示も行っている。:おこなって 私も行っている。:いって 半年間の記録:かん 園では:えん"""
    ),
)
def test_a_word_is_read_by_its_part_in_the_sentence_where_the_tokenizer_mistakes_that(text, word):
    assert word in spoken(text)


def test_a_word_has_the_reading_that_it_has_in_its_sentence():
    words = analyse("猫が三匹いる")
    assert [furigana.reading_of(words, n) for n in range(len(words))] == [
        "ねこ",
        "が",
        "さん",
        "びき",
        "いる",
    ]


def test_a_number_of_any_length_is_no_trouble():
    assert furigana.annotate("9" * 6000 + "本").endswith("》")


def test_a_guess_is_in_doubt_with_its_other_readings():
    [doubt] = furigana.doubts(furigana.annotate("これは辛いね。"))
    assert (doubt.start, doubt.text, doubt.reading, doubt.others) == (3, "辛", "つら", ("から",))


@pytest.mark.parametrize("marked", ["辛《から》いカレーだ。", "これは辛《から》いね。", "これは辛いね。"])
def test_no_doubt_where_the_context_or_a_person_has_chosen_or_there_is_no_reading(marked):
    assert furigana.doubts(marked) == []


def test_a_reading_that_fits_in_no_way_is_not_tried_in_every_way():
    spelling, reading = "亜あ" * 30 + "い", "あ" * 90
    assert furigana.align(spelling, reading) == [(spelling, reading)]
