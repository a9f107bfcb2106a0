"""Contractions and chat spellings, each with the plain words that every pattern is written for."""

from life_tui.capture.english import pattern, table

PLAIN = table("""
    can't=cannot, cant=cannot, won't=will not, wont=will not, shan't=shall not, dont=do not,
    didnt=did not, havent=have not, im=I am, ive=I have, youre=you are, thats=that is, it's=it is,
    that's=that is, lets=let us, let's=let us, gonna=going to, gona=going to, imma=I will,
    gotta=have to, wanna=want to, lemme=let me, gimme=give me, u=you, ya=you, ur=your,
    y'all=you all, pls=please, plz=please, pleas=please, thx=thanks, ty=thanks, cheers=thanks,
    ptal=please take a look, g'day=hello, lmk=let me know, nvm=never mind, nevermind=never mind,
    np=no problem, tmr=tomorrow, tmrw=tomorrow, tmw=tomorrow, tomoz=tomorrow, tonite=tonight,
    2moro=tomorrow, cos=because, cuz=because, coz=because, bc=because, abt=about, b4=before,
    cld=could, wld=would, cd=could, cud=could, wud=would, shud=should, yu=you, gunna=going to,
    oughta=ought to, needa=need to, hafta=have to, wil=will, pleeease=please, rn=now, n=and,
    shld=should, prob=probably, prolly=probably, def=definitely, e-mail=email, okay=ok, k=ok, kk=ok,
    yep=yes, yup=yes, yeah=yes, yea=yes, aye=yes, nope=no, nah=no""")
ENDINGS = table("n't=not, 'll=will, 've=have, 're=are, 'm=am, 'd=would")

WORD = pattern(r"(?<![\w@#/.-])\w[\w'-]*+(?![@/])")
CONTRACTION = pattern(r"(\w+?)(n't|'\w+)")
MISSING_APOSTROPHE = pattern(
    r"\b(?:ill(?= [a-z])(?<!am ill)(?<!'m ill)(?<!is ill)(?<!be ill)|I'II\b)"
)
