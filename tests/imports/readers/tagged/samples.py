"""Small invented exports in the tagged formats."""

import io

from apps.imports.readers import read
from apps.imports.records import Record
from apps.imports.resolve.places import country_at

WOS_BIBTEX = r"""
@article{ WOS:000000000000001,
Author = {Okoro, Ada N. and de Wit,
   Jan-Piet and Rao, Jr., Kiran},
Title = {Kites \& ``strings{''} over
   the delta},
Journal = {JOURNAL OF KITES},
Year = {2020},
Volume = {9},
Number = {2, SI},
Pages = {101-109},
Address = {1 PRINTERS ROW, LONDON, ENGLAND},
Type = {Article; Retracted Publication},
Affiliation = {Okoro, AN (Corresponding Author), Delta Univ, Lagos, Nigeria.
   Okoro, Ada N.; de Wit, Jan-Piet, Delta Univ, Lagos, Nigeria.
   de Wit, Jan-Piet; Kite Study Grp, Polder Inst, Delft, Netherlands.
   Rao, Kiran, Jr., Georgia Wind Inst, Atlanta, GA 30332 USA.},
Affiliations = {Delta University; Delta University System},
DOI = {10.5555/KITE\_1},
Keywords = {kites; wind},
Keywords-Plus = {LIFT},
Author-Email = {a\_okoro@example.org},
ORCID-Numbers = {Okoro, Ada/0000-0001-2345-678X
   Rao, Kiran/0000-0001-2345-6789},
Funding-Acknowledgement = {Wind Fund {[}W-1]; Kite Trust},
Cited-References = {Rao K, 1999, J KITES, V3, P14.
   Lund P, 2001, STRING, V1, P2, DOI 10.5555/s.2.},
Times-Cited = {7},
Unique-ID = {WOS:000000000000001},
}
"""
WOS_RIS = """TY  - JOUR
AU  - Okoro, AN\rAU  - de Wit, JP
TI  - Kites & "strings" over the delta
T2  - JOURNAL OF KITES
KW  - kites
KW  - wind
KW  - LIFT
AD  - Delta Univ, Lagos, Nigeria
AD  - Polder Inst, Delft, Netherlands
PA  - 1 PRINTERS ROW, LONDON, ENGLAND
FU  - Wind Fund [W-1]; Kite Trust
PY  - 2020
VL  - 9
IS  - 2
SP  - 101
DO  - 10.5555/KITE_1
AN  - WOS:000000000000001
N1  - Times Cited in Web of Science Core Collection:  7
Total Times Cited:  9
ER  -
"""
SCOPUS_BIBTEX = """Scopus
EXPORT DATE: 03 March 2024

@ARTICLE{Okoro2020,
  author = {Okoro, Ada and Beridze, Nino},
  title = {Kites at $5 and 100% wind},
  year = {2020},
  url = {https://www.scopus.com/inward/record.uri?eid=2-s2.0-85000000001&partnerID=40},
  affiliations = {Dept of Wind, Delta University, Lagos, Nigeria; Kite Institute, Poti, Georgia},
  author_keywords = {kites, large; wind},
  keywords = {lift},
  funding_details = {Wind FundWind Fund, W-1},
  funding_details = {Kite Trust, KT},
  funding_text 1 = {We thank both.},
  correspondence_address = {N. Beridze; Kite Institute, Georgia; email: nb@example.org},
  references = {Rao, K., Lift, drag and string (1999) J. Kites, 3 (1), pp. 14-20},
  type = {Review},
  source = {Scopus},
  note = {All Open Access, Gold 24; Cited by: 52}
}
"""
SCOPUS_RIS = """TY  - JOUR
TI  - Kites at $5 and 100% wind
PY  - 2020
AU  - Okoro, A.
AU  - Beridze, N.
AD  - Dept of Wind, Delta University, Lagos, Nigeria
AD  - Kite Institute, Poti, Georgia
M3  - Review
DB  - Scopus
C2  - 123456
N1  - Export Date: 3 March 2024
N1  - Cited By :52
N1  - Correspondence Address: Beridze, N.; Kite InstituteGeorgia; email: nb@example.org
N1  - Funding details: Wind Fund, W-1
N1  - Funding details: Kite Trust, KT
N1  - References: Rao, K., Lift, drag and string (1999) J. Kites, 3 (1), pp. 14-20;
UR  - https://www.scopus.com/inward/record.uri?eid=2-s2.0-85000000001&partnerID=40
ER  -
"""
OVID = """1.
TY  - JOUR
ID  - 2019-00001-001
DO  - http://dx.doi.org/10.5555/KITE.3
T1  - Fear of kites
VL  -
A1  - Okoro, Ada
A1  - Rao, Kiran
AI  - ORCID: http://orcid.org/Rao, Kiran; ORCID: http://orcid.org/0000-0001-2345-6789
A2  - Lund, Berg, Moss
Y1  - 2019//
SP  - No
CY  - US
AD  - Rao, Kiran: School of Wind, Lake University, Guelph, ON, Canada, A1B 2C3, kr@example.org
AD  - Rao, Kiran: kr@example.org
M1  - Lund, PA, & Berg, T (2001). On string. Knots, 1, 2-9. http://dx.doi.org/10.5555/s.2
L2  - http://ovidsp.example.org/1
ER  -
NL  - Kite Psychol
Link to the full text
"""
BIBTEX = r"""% Kept by hand
@string{jk = "Journal of Kites"}
@Article{key1,
  AUTHOR = "M{\"u}ller, J{\"o}rg and Jan {de Wit} and {Wind and Kite Group} and others",
  Title = {{K}ites \emph{over} 5% of Malm\"{o} & the sea},
  journal = jk # { Letters},
  year = 2018, % printed late
  pages = {7--9},
  address = {Berlin, Germany},
  keywords = {kites, wind},
}
@misc{key1, title = {A page with no author}}
"""
MEDLINE = """PMID- 123456
OWN - NLM
IS  - 0012-345X (Print)
DP  - 2021 Mar-Apr
TI  - [Kites over
      the delta].
PG  - 101-9
LID - e77 [pii]
LID - 10.5555/KITE.4 [doi]
FAU - Okoro, Ada N
AU  - Okoro AN
AD  - Department of Wind, Delta University, Lagos, Nigeria; Kite Institute, Recife,
      Brasil. Electronic address: boss@example.org.
FAU - de Wit, Jan
AU  - de Wit J
AUID- ORCID: 0000-0001-2345-6789
AD  - Peach College, Atlanta, Georgia.
CN  - Kite Study Group
AD  - Group Office, Oslo, Norway.
FIR - Lund, Per
IR  - Lund P
AD  - Helper Institute, Lund, Sweden.
LA  - jpn
GR  - W/1/Wind Fund/United Kingdom
PT  - Journal Article
PT  - Research Support, Non-U.S. Gov't
PT  - Retracted Publication
PL  - England
JT  - Journal of kites
MH  - *Wind/adverse effects
OT  - kites
SO  - J Kites. 2021.
"""
AMINER_COMPACT = """2
#*Kites over the delta.
#@Ada Okoro,Jan de Wit
#t2004
#cKite Computing
#index7
#%8
#%9
#!We flew kites.
\x20
#*String
#@
#t2001
#c
#index8
#%\x20
#!
"""
AMINER_SPACED = """#index 7
#* Kites over the delta
#@ Ada Okoro;Jan de Wit
#o -;Polder University, Delft, Netherlands
#t 2004
#c Kite Computing
#% 8
#% 9
#! We flew kites.
"""
AMINER_LONG_TAGS = """#*Kites over the delta
#@Ada Okoro,Jan de Wit
#year2004
#confKite Computing
#citation-1
#index7
#arnetid55
#%8
#%9
#!We flew kites.
"""
ALL = {name: text for name, text in dict(globals()).items() if name.isupper()}


def items(text):
    return list(read(io.BytesIO(text.encode())).items)


def first(text):
    record = items(text)[0][1]
    assert isinstance(record, Record), record
    return record


def people(record):
    """Each author's name with the countries of their addresses."""
    codes = [country_at(address, record.database) for address in record.addresses]
    return [(m.family, m.given, [codes[place] for place in m.addresses]) for m in record.mentions]
