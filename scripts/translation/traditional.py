"""A first draft of a sentence in traditional characters."""

from functools import cache

from opencc import OpenCC

# OpenCC's own list of Taiwan's terms is for programmers: it would turn a repetition into a loop.
_TERMS = {
    "文件夾": "資料夾",
    "擴展名": "副檔名",
    "文件": "檔案",
    "內存": "記憶體",
    "默認": "預設",
    "運行": "執行",
    "進程": "行程",
    "線程": "執行緒",
    "程序": "程式",
    "軟件": "軟體",
    "端口": "連接埠",
    "鏈接": "連結",
    "搜索": "搜尋",
    "字節": "位元組",
    "字符串": "字串",
    "字符": "字元",
    "粘貼": "貼上",
    "保存": "儲存",
    "打印": "列印",
    "磁盤": "磁碟",
    "集群": "叢集",
    "界面": "介面",
    "鼠標": "滑鼠",
    "緩存": "快取",
    "用戶": "使用者",
    "數據": "資料",
}
# Where it takes two characters for a word that they are not.
_SLIPS = {"錶示": "表示", "隻": "只", "明瞭": "明了"}


def traditional(simplified: str) -> str:
    text: str = _converter().convert(simplified)
    for converted, usual in (_TERMS | _SLIPS).items():
        text = text.replace(converted, usual)
    return text


@cache
def _converter() -> OpenCC:
    return OpenCC("s2tw")
