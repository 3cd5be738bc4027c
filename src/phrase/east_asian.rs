//! Chinese, Japanese and Korean names, which put the family name first and need no spaces.

/// The commonest family names of one character: Chinese in both its forms, then Korean.
const FAMILIES: &str = "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖萧蕭\
    田董袁潘于蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾賈夏韦韋付傅方白邹鄒孟熊秦邱江尹薛闫段雷侯龙龍\
    史陶黎贺賀顾顧毛郝龚邵万萬钱錢严嚴武戴莫孔向汤湯洪赖賴\
    김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진나지엄채원천방공현함변염여추도소석선설마길";

/// Kana, Han characters and Hangul.
fn is_letter(c: char) -> bool {
    matches!(c, '々' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{2ffff}')
}

/// Whether a word is written in these scripts. Foreign names in katakana keep their own order.
pub fn is_native(word: &str) -> bool {
    let is_katakana = |c: char| matches!(c, '\u{30a0}'..='\u{30ff}');
    word.chars().all(is_letter) && !word.chars().all(is_katakana)
}

/// Whether it can only be a family name with a given name. "山田" and "太郎" are each half of one.
fn is_whole_name(word: &str) -> bool {
    match word.chars().count() {
        0 | 1 => false,
        2 | 3 => word.starts_with(|first| FAMILIES.contains(first)),
        _ => true,
    }
}

/// Whether a word is a known family name with a given name of two letters, and no place of study.
pub fn is_usual_name(word: &str) -> bool {
    word.chars().count() == 3
        && is_whole_name(word)
        && !word.ends_with(['大', '学', '學', '院', '所', '研', '대'])
}

/// The family name and the given name among two words.
pub fn family_and_given<'a>(first: &'a str, second: &'a str) -> (&'a str, &'a str) {
    let is_western_order =
        second.chars().count() == 1 && FAMILIES.contains(second) && first.chars().count() == 2;
    if is_western_order { (second, first) } else { (first, second) }
}

/// The names in a text that lists several, parted by commas or spaces. `None` for any other text.
pub fn list(text: &str) -> Option<Vec<&str>> {
    let mut words: Vec<&str> = text.split([',', '，', '、', ' ']).collect();
    words.retain(|word| !word.is_empty());
    if words.len() < 2 || !words.iter().all(|word| is_native(word)) {
        return None;
    }
    if are_each_a_name(&words) {
        return Some(words);
    }
    // "山田 太郎, 佐藤 花子" and "山田太、佐藤花"
    let parts: Vec<&str> = text.split([',', '，', '、']).map(str::trim).collect();
    let are_spaced = parts.iter().all(|part| part.contains(' '));
    if parts.len() > 1 && (are_spaced || text.contains('、') || parts.len() % 2 == 1) {
        return Some(parts);
    }
    None
}

/// Whether the words are whole names, and not family names and given names by turns.
fn are_each_a_name(words: &[&str]) -> bool {
    let whole = words.iter().filter(|word| is_whole_name(word)).count();
    let has_no_half = words.iter().all(|word| word.chars().count() > 1);
    let are_long = words.iter().all(|word| word.chars().count() > 2);
    has_no_half && (2 * whole > words.len() || are_long && whole > 0)
}

/// "林海舟等" ends as "et al." does.
pub fn without_others(list: &str) -> Option<&str> {
    for ending in ["等", "ほか", " 외"] {
        if let Some(names) = list.trim_end_matches(['.', '。']).strip_suffix(ending) {
            return Some(names.trim_end_matches([' ', ',', '，', '、']));
        }
    }
    None
}
